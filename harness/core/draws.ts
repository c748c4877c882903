import { Random } from "./random.js";

/** One item that `several` made: its draws, and the draw that counted it. */
export interface Span {
  count: number;
  start: number;
  end: number;
}

/**
 * A stream that writes its draws down, and that can read them from a list in place of the seed. A draw is the distance
 * from the simplest result, so a shorter list of smaller draws gives a simpler case.
 */
export class RecordingRandom extends Random {
  readonly draws: number[] = [];
  readonly spans: Span[] = [];

  constructor(
    seed: number,
    private readonly given?: readonly number[],
  ) {
    super(seed);
  }

  override int(min: number, max: number): number {
    return this.#draw(min, max, () => super.int(min, max));
  }

  override chance(probability: number): boolean {
    return (
      this.#draw(probability >= 1 ? 1 : 0, probability <= 0 ? 0 : 1, () => Number(super.chance(probability))) === 1
    );
  }

  override weighted<T extends { weight: number }>(items: readonly T[]): T {
    const possible = items.filter(({ weight }) => weight > 0);
    return possible[this.#draw(0, possible.length - 1, () => possible.indexOf(super.weighted(items)))];
  }

  override several<T>(min: number, max: number, make: (index: number) => T): T[] {
    const count = this.draws.length;
    return super.several(min, max, (index) => {
      const start = this.draws.length;
      const item = make(index);
      this.spans.push({ count, start, end: this.draws.length });
      return item;
    });
  }

  #draw(min: number, max: number, fresh: () => number): number {
    const clamp = (value: number): number => Math.max(min, Math.min(max, value));
    const simplest = clamp(0);
    // A generator that draws again until it likes the result would never end on simplest results alone.
    const spent = this.given && this.draws.length > 2 * this.given.length + 100;
    const value = this.given && !spent ? clamp(simplest + (this.given[this.draws.length] ?? 0)) : fresh();
    this.draws.push(value - simplest);
    return value;
  }
}
