/**
 * The draws of an edge case. Even chances almost never give zero, a bound, or one number twice, and that is where bugs
 * are. Each method returns such a value for some draws, and nothing for the others, which are then drawn as usual.
 */
import { oddWord, PRINTABLE, type StringSort } from "./letters.js";
import { Random } from "./random.js";

/** One bug needs a single edge among usual values, and another needs several at once. So each case has a share of its own. */
const SHARES = [0.1, 0.3, 0.6, 0.9];
/** Beyond this many draws, edges grow rarer. They can make a recursive generator branch more often, and it must still end. */
const USUAL_DRAWS = 100;
const ODD_FLOATS = [-0, 0.1, 0.5, 1.5, 2.5, Number.EPSILON, Number.MIN_VALUE, 1e-7, 1e21, 2 ** 53];

const MOST_RANGES = 200;

type Numeric = number | bigint;

/** The earlier values of one range, and all those of its sort. */
interface Range<T = unknown> {
  kind: string;
  min: number;
  max: number;
  alike: T[];
  all: T[];
}

function kept<T, Value extends T>({ alike, all }: Range<T>, value: Value): Value {
  alike.push(value);
  all.push(value);
  return value;
}

export class Edges {
  readonly #random: Random;
  readonly #share: number;
  #drawn = 0;
  readonly #ranges: Range[] = [];
  readonly #bySort = new Map<string, unknown[]>();

  constructor(seed: number) {
    this.#random = new Random(seed, "edges");
    this.#share = this.#random.pick(SHARES);
  }

  /** Whether an arbitrary is to lean to its own odd values. */
  isBiased(): boolean {
    return this.#random.chance(0.5);
  }

  int(min: number, max: number, usual: number): number {
    const range = this.#rangeOf<Numeric>("number", "whole", min, max);
    const edge = this.#isDue() ? this.#wholeEdge(BigInt(min), BigInt(max), this.#earlierIn(range)) : undefined;
    return kept(range, edge === undefined ? usual : Number(edge));
  }

  bigInt(min: bigint, max: bigint, usual: () => bigint): bigint {
    const range = this.#rangeOf<Numeric>("number", "whole", Number(min), Number(max));
    const edge = this.#isDue() ? this.#wholeEdge(min, max, this.#earlierIn(range)) : undefined;
    return kept(range, edge ?? usual());
  }

  float(min: number, max: number, usual: () => number): number {
    const range = this.#rangeOf<Numeric>("number", "float", min, max);
    const edge = this.#isDue() ? this.#floatEdge(min, max, Number(this.#earlierIn(range) ?? usual())) : Number.NaN;
    return kept(range, edge >= min && edge <= max && (min < 0 || !Object.is(edge, -0)) ? edge : usual());
  }

  letters(sort: StringSort, usual: () => number[]): number[] {
    const kind = `letters of ${sort.alphabet.size}`;
    const range = this.#rangeOf<number[]>(kind, kind, sort.min, sort.max);
    const edge = this.#isDue() ? this.#lettersEdge(sort, this.#earlierIn(range) ?? usual()) : undefined;
    return kept(range, edge ?? usual());
  }

  #lettersEdge(sort: StringSort, earlier: number[]): number[] | undefined {
    const random = this.#random;
    const { min, max, alphabet } = sort;
    if (random.chance(0.4)) return oddWord(random, sort);
    const letter = random.int(0, Math.min(alphabet.size, PRINTABLE) - 1);
    const atBound = Array.from({ length: random.pick([min, max, max - 1]) }, (_, i) => earlier[i] ?? letter);
    const upper = alphabet.placesOf(earlier.map(alphabet.letterAt).join("").toUpperCase()) ?? earlier;
    const near = random.pick([earlier, earlier, earlier.slice(0, -1), earlier.concat(letter), upper, atBound]);
    return near.length >= min && near.length <= max ? near : undefined;
  }

  #rangeOf<T>(sort: string, kind: string, min: number, max: number): Range<T> {
    // A generator mostly draws from a few ranges, and looking through the latest is quicker than making a key.
    const ranges = this.#ranges as Range<T>[];
    for (let i = ranges.length - 1; i >= 0 && i >= ranges.length - MOST_RANGES; i--)
      if (ranges[i].max === max && ranges[i].min === min && ranges[i].kind === kind) return ranges[i];
    if (!this.#bySort.has(sort)) this.#bySort.set(sort, []);
    return ranges[ranges.push({ kind, min, max, alike: [], all: this.#bySort.get(sort) as T[] }) - 1];
  }

  /** Whether the next draw is to be an edge. */
  #isDue(): boolean {
    return this.#random.chance(Math.min(this.#share, USUAL_DRAWS / ++this.#drawn));
  }

  /** An earlier value of the same sort, and mostly of the same range. */
  #earlierIn<T>({ alike, all }: Range<T>): T | undefined {
    const random = this.#random;
    const among = alike.length > 0 && random.chance(0.8) ? alike : all;
    return random.chance(0.4) ? among.at(-1) : random.pick(among);
  }

  #wholeEdge(min: bigint, max: bigint, earlier?: Numeric): bigint | undefined {
    const value = this.#nearWhole(min, max, typeof earlier === "number" ? BigInt(Math.round(earlier)) : earlier);
    return value >= min && value <= max ? value : undefined;
  }

  #nearWhole(min: bigint, max: bigint, earlier?: bigint): bigint {
    const random = this.#random;
    const sign = min < 0n && random.chance(0.5) ? -1n : 1n;
    if (earlier !== undefined && random.chance(0.4))
      return random.chance(0.1) ? -earlier : earlier + random.pick([0n, 0n, 0n, 0n, 1n, -1n, 1n, -1n, 2n, -2n]);
    if (random.chance(0.65)) return random.pick([0n, 0n, 1n, -1n, min, min, max, max, min + 1n, max - 1n]);
    if (random.chance(0.6)) return (min > 0n ? min : max < 0n ? max : 0n) + sign * BigInt(random.int(0, 12));
    const bits = (sign < 0n ? -min : max).toString(2).length;
    const power = random.chance(0.7) ? 1n << BigInt(random.int(0, bits)) : 10n ** BigInt(random.int(0, bits >> 2));
    return sign * power + random.pick([0n, 0n, 1n, -1n]);
  }

  #floatEdge(min: number, max: number, earlier: number): number {
    const random = this.#random;
    const sign = min < 0 && random.chance(0.5) ? -1 : 1;
    return random.pick([
      () => random.pick([0, 0, 1, -1]),
      () => random.pick([min, max]),
      () => random.pick([nextFloat(min, 1), nextFloat(max, -1), min + 1, max - 1]),
      () => earlier,
      () => random.pick([nextFloat(earlier, 1), nextFloat(earlier, -1), earlier + 1, earlier - 1, -earlier]),
      () => Math.round(earlier) + random.pick([0, 0, 0.5]),
      () => Number(earlier.toFixed(random.int(1, 3))),
      () => sign * random.pick(ODD_FLOATS),
      () => earlier * 10 ** -random.int(1, 20),
    ])();
  }
}

/** The nearest float above or below. */
function nextFloat(value: number, direction: 1 | -1): number {
  if (value === 0) return direction * Number.MIN_VALUE;
  const floats = Float64Array.of(value);
  new BigInt64Array(floats.buffer)[0] += BigInt(direction * Math.sign(value));
  return floats[0];
}
