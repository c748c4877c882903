/** Edits of recorded draws that make a case simpler. Each is a function, so that a list is copied only if the edit is tried. */
import type { Span } from "./draws.js";
import { chunksOf } from "./script-passes.js";

/** Longer lists of draws are edited in chunks, since trying each short stretch in every place would take too long. */
const MOST_SHORT = 200;

export interface Recorded {
  draws: readonly number[];
  spans: readonly Span[];
  /** How many draws the generator takes from a list. */
  usedBy(tried: readonly number[]): number;
}

export type DrawEdits = (recorded: Recorded) => Iterable<() => number[]>;

/** Numbers nearer to 0, the nearest first. */
export function* smallerNumbers(value: number): Generator<number> {
  const size = Math.abs(value);
  yield* [0, 1, 2].filter((small) => small < size);
  if (value < 0) yield* [size, -1];
  if (!Number.isInteger(value)) yield* [Math.trunc(value), Math.sign(value) / 2];
  for (let gap = Math.floor(size / 2); gap > 0; gap = Math.floor(gap / 2)) yield value - Math.sign(value) * gap;
}

/** Drops items of the lists that `several` made, and lowers the draw that counts them. */
export const dropItems: DrawEdits = function* ({ draws, spans }) {
  const lists = new Map<number, Span[]>();
  for (const span of spans.toSorted((x, y) => x.count - y.count))
    if (!lists.get(span.count)?.push(span)) lists.set(span.count, [span]);
  for (const [count, items] of lists) {
    const spare = draws[count];
    const without = (from: number, to: number) => (): number[] =>
      draws.with(count, spare - (to - from)).toSpliced(items[from].start, items[to - 1].end - items[from].start);
    // The last item is often the one that fails, and all that is needed.
    if (items.length > 1 && items.length - 1 <= spare) yield without(0, items.length - 1);
    for (const [from, to] of chunksOf(items.length)) if (to - from <= spare) yield without(from, to);
  }
};

/** Sets long stretches of draws to their simplest, for a long list that must keep its length. */
export const zeroChunks: DrawEdits = function* ({ draws }) {
  if (draws.length <= MOST_SHORT) return;
  for (const [from, to] of busyChunks(draws)) yield () => [...draws].fill(0, from, to);
};

/** The stretches of a long list that hold a draw which is not yet at its simplest. */
function* busyChunks(draws: readonly number[]): Generator<[from: number, to: number]> {
  for (const chunk of chunksOf(draws.length)) if (draws.slice(...chunk).some((draw) => draw !== 0)) yield chunk;
}

export const lowerDraws: DrawEdits = function* ({ draws }) {
  // Equal draws may have to stay equal, as the key of a write and that of a read do.
  const [seen, repeated] = [new Set<number>(), new Set<number>()];
  for (const draw of draws) (seen.has(draw) ? repeated : seen).add(draw);
  for (const value of repeated) {
    for (const smaller of [...smallerNumbers(value)].slice(0, 3))
      yield () => draws.map((draw) => (draw === value ? smaller : draw));
  }
  for (const [i, draw] of draws.entries())
    for (const smaller of smallerNumbers(draw)) yield () => draws.with(i, smaller);
};

/** Drops draws wherever they stand, for generators that build their lists without `several`. */
export const dropDraws: DrawEdits = function* ({ draws, spans, usedBy }) {
  if (draws.length > MOST_SHORT) {
    for (const [from, to] of busyChunks(draws)) yield () => draws.toSpliced(from, to - from);
    return;
  }
  for (const [i, draw] of draws.entries()) {
    for (let length = 1; length <= 4; length++) yield () => draws.toSpliced(i, length);
    // If this draw counts items, lowering it frees one item's draws. Any of the items may be the one to go.
    const fewer = draws.with(i, draw - 1);
    const freed = draw > 0 && !spans.some(({ count }) => count === i) ? draws.length - usedBy(fewer) : 0;
    for (let at = i + 1; freed > 0 && at + freed < draws.length; at++) yield () => fewer.toSpliced(at, freed);
  }
};

export const DRAW_EDITS = [dropItems, zeroChunks, lowerDraws, dropDraws];
