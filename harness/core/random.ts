import seedrandom from "seedrandom";
import { type Arbitrary, drawnFrom } from "./arbitrary.js";
import { alphabetOf, freshLetters, type StringSort } from "./letters.js";

const STREAM_RANGE = 2 ** 32;
/** With no bounds given, a string is at most this much longer than it must be. */
const USUAL_LENGTH = 20;

/** A call with the wrong arguments would give the same case for every seed. */
function misuse(call: string, wanted: string, ...given: unknown[]): TypeError {
  const shown = given.map((one) => (one instanceof Object ? `a ${one.constructor.name}` : String(one)));
  return new TypeError(`random.${call} takes ${wanted}, and was given ${shown.join(", ")}`);
}

/** A seeded stream. Streams of one seed with different names are independent. */
export class Random {
  #stream: (() => number) | undefined;
  #forLetters: Random | undefined;

  constructor(
    private readonly seed: number,
    private readonly name = "",
  ) {}

  /** Whether anything has been drawn. */
  get isUsed(): boolean {
    return (this.#stream ?? this.#forLetters) !== undefined;
  }

  #next(): number {
    this.#stream ??= seedrandom.alea(scramble(`${this.name}/${this.seed}`));
    return this.#stream();
  }

  /** From `min` to `max`, both included. */
  int(min: number, max: number): number {
    if (!(Number.isFinite(min) && Number.isFinite(max) && min <= max + 1))
      throw misuse("int(min, max)", "two numbers, the lower one first", min, max);
    if (max - min < STREAM_RANGE) return min + Math.floor(this.#next() * (max - min + 1));
    return Number(this.#wide(BigInt(Math.ceil(min)), BigInt(Math.floor(max))));
  }

  /** From `min` to `max`, both included. */
  bigInt(min: bigint, max: bigint): bigint {
    if (!(typeof min === "bigint" && typeof max === "bigint" && min <= max))
      throw misuse("bigInt(min, max)", "two big integers, the lower one first", min, max);
    return this.drawBigInt(min, max);
  }

  /** From `min` to `max`, both included. It shrinks to a round number. */
  float(min: number, max: number): number {
    if (!(Number.isFinite(min) && Number.isFinite(max) && min <= max))
      throw misuse("float(min, max)", "two finite numbers, the lower one first", min, max);
    return this.drawFloat(min, max);
  }

  /** From `min` to `max` letters of the alphabet. With none, it is any text of that `length`, and often one that makes trouble. */
  string(min = 0, max = min + USUAL_LENGTH, alphabet?: string | readonly string[]): string {
    const isAlphabet =
      typeof alphabet === "string" || (Array.isArray(alphabet) && alphabet.every((one) => typeof one === "string"));
    if (
      !(
        Number.isInteger(min) &&
        Number.isInteger(max) &&
        min >= 0 &&
        min <= max &&
        (alphabet === undefined || (isAlphabet && alphabet.length > 0))
      )
    )
      throw misuse(
        "string(min, max, alphabet)",
        "two lengths, and perhaps a string or a list of strings",
        min,
        max,
        alphabet,
      );
    const sort = { min, max, alphabet: alphabetOf(alphabet) };
    return this.drawLetters(sort).map(sort.alphabet.letterAt).join("");
  }

  /** A value of a fast-check arbitrary. It shrinks and replays as any other draw does. */
  from<T>(arbitrary: Arbitrary<T>): T {
    if (typeof arbitrary?.generate !== "function")
      throw misuse("from(arbitrary)", "an arbitrary of fast-check, such as fc.integer()", arbitrary);
    return drawnFrom(arbitrary, this, this.drawBias());
  }

  chance(probability: number): boolean {
    if (!Number.isFinite(probability)) throw misuse("chance(probability)", "a number from 0 to 1", probability);
    return this.#next() < probability;
  }

  pick<const T>(items: readonly T[], ...more: never[]): T {
    if (typeof items?.length !== "number" || typeof items === "function" || more.length > 0)
      throw misuse("pick(items)", "one list", items, ...more);
    return items[this.int(0, items.length - 1)];
  }

  weighted<T extends { weight: number }>(items: readonly T[]): T {
    let total = 0;
    for (const item of Array.isArray(items) ? items : []) total += item?.weight >= 0 ? item.weight : Number.NaN;
    if (!(Number.isFinite(total) && total > 0))
      throw misuse("weighted(items)", 'a list of objects with a "weight" each, not all 0', items);
    let left = this.#next() * total;
    for (const item of items) {
      left -= item.weight;
      if (left < 0) return item;
    }
    return items[items.length - 1];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let i = result.length - 1; i > 0; i--) {
      const j = this.int(0, i);
      [result[i], result[j]] = [result[j], result[i]];
    }
    return result;
  }

  /** From `min` to `max` results of `make`. */
  several<T>(min: number, max: number, make: (index: number) => T): T[] {
    if (typeof make !== "function")
      throw misuse("several(min, max, make)", "two numbers and a function", min, max, make);
    const made: T[] = [];
    for (let left = this.int(min, max); left > 0; left--) made.push(make(made.length));
    return made;
  }

  protected drawBigInt(min: bigint, max: bigint): bigint {
    return this.#wide(min, max);
  }

  protected drawFloat(min: number, max: number): number {
    const share = this.#next() + this.#next() / STREAM_RANGE;
    // The width of the range may be more than a float holds.
    return Math.max(min, Math.min(max, min * (1 - share) + max * share));
  }

  protected drawLetters(sort: StringSort): number[] {
    this.#forLetters ??= new Random(this.seed, `${this.name}/letters`);
    return freshLetters(this.#forLetters, sort);
  }

  protected drawBias(): boolean {
    return false;
  }

  /** One number of the stream has only 32 bits, so a wider range takes several, and one more to be even. */
  #wide(min: bigint, max: bigint): bigint {
    let bits = 0n;
    for (let left = (max - min) << 32n; left > 0n; left >>= 32n)
      bits = (bits << 32n) + BigInt(this.#next() * STREAM_RANGE);
    return min + (bits % (max - min + 1n));
  }
}

/** Returns a draw from 0 up to 1 for any name. Each depends on the seed, the purpose and its own name alone. */
export function drawsByName(seed: number, purpose: string): (name: string) => number {
  const start = hashOf(`${purpose}/${seed}/`);
  return (name) => (Math.imul(hashOf(name, start)[1], 0x9e3779b1) >>> 0) / 2 ** 32;
}

function hashOf(text: string, [low, high] = [0x811c9dc5, 0x9e3779b9]): [low: number, high: number] {
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ text.charCodeAt(i), 0x85ebca6b);
    low ^= low >>> 15;
    high = Math.imul(high ^ low, 0xc2b2ae35);
    high ^= high >>> 13;
  }
  return [low, high];
}

// Alea's streams are correlated across consecutive seeds unless the seed is hashed first.
function scramble(text: string): string {
  const [low, high] = hashOf(text);
  return String.fromCharCode(low & 0xffff, low >>> 16, high & 0xffff, high >>> 16);
}
