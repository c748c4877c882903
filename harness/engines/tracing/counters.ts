/** What instrumented code calls. Each method for a comparison returns its value, and runs none of the engine's code. */
import { types } from "node:util";
import { EQUAL, MOST_LETTERS, nearnessIn, nearnessOf, sharedStart } from "./nearness.js";
import { type Operand, type Operands, PLACES_A_FILE, recordOf } from "./record.js";

/** A loop would fill the list with one comparison, and a large table with its keys. */
const MOST_OPERANDS = { ofOne: 64, keys: 32, all: 2000 };
/** A run of equal comparisons counts up to this length. It shows how far a sequence or a row of bytes has matched. */
const LONGEST_RUN = 16;

const unchanged = <T>(_: number, value: T): T => value;
export const UNCOUNTED = Object.fromEntries(
  ["hit", "left", "right", "label", "prefix", "sought"].map((method) => [method, unchanged]),
);

/** The counters of one process. */
export class Counters {
  /** While this is set, the operands of unequal comparisons go into it, by their comparison. */
  operands: Map<number, Map<string, Operands>> | undefined;
  readonly #files = new Map<number, FileCounters>();

  file(id: number, branches: number, comparisons: number): FileCounters {
    if (!this.#files.has(id)) this.#files.set(id, new FileCounters(this, id * PLACES_A_FILE, branches, comparisons));
    return this.#files.get(id) as FileCounters;
  }

  /** What ran between two cases belongs to neither. */
  start(withOperands: boolean): void {
    for (const file of this.#files.values()) file.moveTo([], []);
    this.operands = withOperands ? new Map() : undefined;
  }

  /** The record of all that has run since the last one. */
  take(id: number): Uint8Array {
    const [branches, comparisons]: number[][] = [[], []];
    for (const file of this.#files.values()) file.moveTo(branches, comparisons);
    const operands = this.operands && [...this.operands.values()].flatMap((pairs) => [...pairs.values()]);
    this.operands = undefined;
    return recordOf(id, branches, comparisons, operands?.slice(0, MOST_OPERANDS.all));
  }
}

class FileCounters {
  readonly #counts: Uint32Array;
  readonly #ran: number[] = [];
  readonly #lefts: unknown[];
  readonly #nearest: Uint16Array;
  readonly #runs: Uint16Array;
  readonly #compared: number[] = [];

  constructor(
    private readonly all: Counters,
    private readonly base: number,
    branches: number,
    comparisons: number,
  ) {
    this.#counts = new Uint32Array(branches);
    this.#lefts = Array.from({ length: comparisons });
    [this.#nearest, this.#runs] = [new Uint16Array(comparisons), new Uint16Array(comparisons)];
  }

  hit(branch: number): void {
    if (this.#counts[branch]++ === 0) this.#ran.push(branch);
  }

  left<T>(site: number, value: T): T {
    this.#lefts[site] = value;
    return value;
  }

  /** `field` names the property that one side reads. A case may have to spell it first. */
  right<T>(site: number, value: T, field?: string): T {
    const left = this.#lefts[site];
    const nearness = nearnessOf(left, value);
    this.#runs[site] = nearness === EQUAL ? Math.min(LONGEST_RUN, this.#runs[site] + 1) : 0;
    this.#near(site, nearness + this.#runs[site]);
    if (!this.all.operands) return value;
    this.#note(site, left, value);
    if (field && (left === undefined || value === undefined)) this.#note(site, "", field);
    return value;
  }

  /** Each label of a `switch` has a branch of its own, so its nearness adds nothing. */
  label<T>(site: number, value: T): T {
    if (this.all.operands) this.#note(site, this.#lefts[site], value);
    return value;
  }

  prefix<T>(site: number, value: T): T {
    const text = this.#lefts[site];
    if (typeof text !== "string" || typeof value !== "string") return value;
    this.#near(site, sharedStart(text, 0, value));
    if (this.all.operands) this.#note(site, text.slice(0, value.length), value);
    return value;
  }

  sought<T>(site: number, value: T): T {
    const within = this.#lefts[site];
    const areTexts = typeof within === "string" && typeof value === "string";
    if (areTexts) this.#near(site, nearnessIn(within, value));
    if (!this.all.operands) return value;
    // The case may be the text, or be sought in a text such as "+-".
    if (areTexts) for (const wanted of [value, ...within.slice(0, MOST_OPERANDS.keys)]) this.#note(site, "", wanted);
    for (const word of [within, value].flatMap(wordsOf)) this.#note(site, "", word);
    for (const key of keysOf(within)) this.#note(site, value, key);
    return value;
  }

  moveTo(branches: number[], comparisons: number[]): void {
    for (const branch of this.#ran) {
      branches.push(this.base + branch, this.#counts[branch]);
      this.#counts[branch] = 0;
    }
    for (const site of this.#compared) {
      comparisons.push(this.base + site, this.#nearest[site]);
      this.#nearest[site] = this.#runs[site] = 0;
    }
    this.#ran.length = this.#compared.length = 0;
  }

  #near(site: number, nearness: number): void {
    if (nearness <= this.#nearest[site]) return;
    if (this.#nearest[site] === 0) this.#compared.push(site);
    this.#nearest[site] = nearness;
  }

  #note(site: number, ...sides: [unknown, unknown]): void {
    const [left, right] = sides.map(operandOf);
    const pairs = this.all.operands?.get(this.base + site) ?? new Map<string, Operands>();
    if (left === undefined || right === undefined || left === right || pairs.size >= MOST_OPERANDS.ofOne) return;
    this.all.operands?.set(this.base + site, pairs.set(`${left} ${right}`, [left, right]));
  }
}

/** What is missing, such as the value after a separator, stands as the empty text. */
function operandOf(value: unknown): Operand | undefined {
  if (typeof value === "string") return value.length <= MOST_LETTERS ? value : undefined;
  if (typeof value === "number" || typeof value === "bigint")
    return Number.isFinite(Number(value)) ? Number(value) : undefined;
  return value === undefined ? "" : undefined;
}

/** The stretches of a regular expression that stand for themselves. */
function wordsOf(value: unknown): string[] {
  if (!types.isRegExp(value)) return [];
  const words = value.source
    .replace(/\\[a-z]|\(\?(?:<\w+>|<?[:=!])|\{[\d,]+\}/gi, "|")
    .match(/(?:\\.|[^$()*+.?[\]^|])+/g);
  return (words ?? []).map((word) => word.replace(/\\(.)/g, "$1"));
}

function keysOf(table: unknown): unknown[] {
  if (types.isProxy(table)) return [];
  if (Array.isArray(table))
    return Array.from(
      { length: Math.min(table.length, MOST_OPERANDS.keys) },
      (_, i) => Object.getOwnPropertyDescriptor(table, i)?.value,
    );
  const sort = types.isMap(table) ? Map : types.isSet(table) ? Set : undefined;
  const keys = sort?.prototype.keys.call(table);
  return keys ? Array.from({ length: MOST_OPERANDS.keys }, () => keys.next().value).filter((key) => key != null) : [];
}
