import { CaseRandom } from "./case-random.js";
import type { Alphabet, StringSort } from "./letters.js";

/** One item that `several` or `string` made: its draws, and the draw that counted it. */
export interface Span {
  count: number;
  start: number;
  end: number;
}

/** What the generator asked for with one draw. */
export interface Slot {
  sort: "int" | "float" | "chance" | "pick" | "letter";
  min: number;
  max: number;
  /** What a pick chose among. */
  items?: readonly unknown[];
  /** For a letter, and for the length of a string. */
  alphabet?: Alphabet;
  /** The probability of a chance. */
  odds?: number;
}

/** Gives the draw for the generator's next slot. If it gives none, that one is drawn anew. */
export type Reader = (slot: Slot, place: number) => number | undefined;

/** A big integer takes one draw for each part of this many bits. */
const PART_BITS = 48n;
const MOST_PART = 2 ** Number(PART_BITS) - 1;

export function simplestOf({ min, max }: Slot): number {
  return Math.max(min, Math.min(max, 0));
}

export function letterOf(alphabet: Alphabet): Slot {
  return { sort: "letter", min: 0, max: alphabet.size - 1, alphabet };
}

/** A range may start where an earlier draw has left it, so its start does not count. */
export function areAlike(first: Slot, second: Slot): boolean {
  return first.sort === second.sort && first.max === second.max;
}

/** Reads these draws in order, and then the simplest ones. */
export function readerOf(draws: readonly number[]): Reader {
  // A generator that draws again until it likes the result would never end on simplest results alone.
  return (_, place) => (place > 2 * draws.length + 100 ? undefined : (draws[place] ?? 0));
}

/**
 * A stream that writes its draws down, and that can take them from a reader in place of the seed. A draw is the distance
 * from the simplest result, so a shorter list of smaller draws gives a simpler case. A float is its own draw, unless it
 * is the simplest.
 */
export class RecordingRandom extends CaseRandom {
  readonly draws: number[] = [];
  readonly slots: Slot[] = [];
  readonly spans: Span[] = [];
  /** Set for the one draw that a pick makes. */
  #items: readonly unknown[] | undefined;

  constructor(
    seed: number,
    private readonly reader?: Reader,
    isEdge = false,
  ) {
    super(seed, isEdge, isEdge && !reader);
  }

  override int(min: number, max: number): number {
    const slot: Slot = { sort: this.#items ? "pick" : "int", min, max, items: this.#items };
    this.#items = undefined;
    return this.#draw(slot, () => super.int(min, max));
  }

  override pick<const T>(items: readonly T[], ...more: never[]): T {
    this.#items = items;
    return super.pick(items, ...more);
  }

  override chance(probability: number): boolean {
    const slot: Slot = {
      sort: "chance",
      min: probability >= 1 ? 1 : 0,
      max: probability <= 0 ? 0 : 1,
      odds: probability,
    };
    return this.#draw(slot, () => Number(super.chance(probability))) === 1;
  }

  override weighted<T extends { weight: number }>(items: readonly T[]): T {
    const possible = items.filter(({ weight }) => weight > 0);
    const slot: Slot = { sort: "pick", min: 0, max: possible.length - 1, items: possible };
    return possible[this.#draw(slot, () => possible.indexOf(super.weighted(items)))];
  }

  override several<T>(min: number, max: number, make: (index: number) => T): T[] {
    const count = this.draws.length;
    return super.several(min, max, (index) => this.#item(count, () => make(index)));
  }

  protected override drawBigInt(min: bigint, max: bigint): bigint {
    const clamp = (value: bigint): bigint => (value < min ? min : value > max ? max : value);
    const simplest = clamp(0n);
    const shifts = [0n];
    while ((max - min) >> (shifts[0] + PART_BITS) > 0n) shifts.unshift(shifts[0] + PART_BITS);
    const partOf = (value: bigint, shift: bigint): number =>
      Number(((value - simplest) / (1n << shift)) % (1n << PART_BITS));
    const slots = shifts.map(
      (shift, i): Slot => ({
        sort: "int",
        min: i === 0 ? partOf(min, shift) : -MOST_PART,
        max: i === 0 ? partOf(max, shift) : MOST_PART,
      }),
    );
    const parts = slots.map((slot, i) => this.reader?.(slot, this.draws.length + i));
    const value = parts.every((part) => part !== undefined)
      ? clamp(parts.reduce((sum, part, i) => sum + (BigInt(Math.trunc(part)) << shifts[i]), simplest))
      : super.drawBigInt(min, max);
    this.slots.push(...slots);
    this.draws.push(...shifts.map((shift) => partOf(value, shift)));
    return value;
  }

  protected override drawFloat(min: number, max: number): number {
    const slot: Slot = { sort: "float", min, max };
    const [given, simplest] = [this.reader?.(slot, this.draws.length), simplestOf(slot)];
    const read = given === undefined || Object.is(given, 0) ? simplest : Math.max(min, Math.min(max, given));
    const value = given === undefined ? super.drawFloat(min, max) : read;
    this.slots.push(slot);
    this.draws.push(Object.is(value, simplest) ? 0 : value);
    return value;
  }

  /** However a string came about, its draws are its length and its letters, so that each letter can go. */
  protected override drawLetters(sort: StringSort): number[] {
    let made: number[] | undefined;
    const fresh = (): number[] => {
      made ??= super.drawLetters(sort);
      return made;
    };
    const count = this.draws.length;
    const length = this.#draw({ sort: "int", ...sort }, () => fresh().length);
    const letter = letterOf(sort.alphabet);
    return Array.from({ length }, (_, i) => this.#item(count, () => this.#draw(letter, () => fresh()[i] ?? 0)));
  }

  protected override drawBias(): boolean {
    return this.#draw({ sort: "chance", min: 0, max: 1 }, () => Number(super.drawBias())) === 1;
  }

  #item<T>(count: number, make: () => T): T {
    const start = this.draws.length;
    const item = make();
    this.spans.push({ count, start, end: this.draws.length });
    return item;
  }

  #draw(slot: Slot, fresh: () => number): number {
    const [given, simplest] = [this.reader?.(slot, this.draws.length), simplestOf(slot)];
    // An edit may have moved a float's draw here.
    const distance = given !== undefined && Number.isInteger(slot.min) ? Math.trunc(given) : given;
    const value = distance === undefined ? fresh() : Math.max(slot.min, Math.min(slot.max, simplest + distance));
    this.slots.push(slot);
    this.draws.push(value - simplest + 0);
    return value;
  }
}
