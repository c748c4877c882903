/** Edits of recorded draws that make a case simpler. Each is a function, so that a list is copied only if the edit is tried. */
import { areAlike, type Slot, type Span } from "./draws.js";
import { chunksOf } from "./script-passes.js";
import { simplerNumbers, smallerNumbers } from "./simpler-numbers.js";

/** Longer lists of draws are edited in chunks, since trying each short stretch in every place would take too long. */
export const MOST_SHORT = 200;
/** An item of a list may hold this many draws like its first. */
const MOST_ALIKE_IN_ITEM = 4;

/** Draws, each with the slot that it was drawn for. */
export interface Drawn {
  draws: readonly number[];
  slots: readonly Slot[];
}

export interface Recorded extends Drawn {
  spans: readonly Span[];
  /** How many draws the generator takes from a list. */
  usedBy(tried: readonly number[]): number;
  /**
   * Returns the draws if the generator asks for each in a slot like its own, which tells that an edit has cut at a
   * joint. With `filling`, a few slots that they lack get that draw.
   */
  fitted(tried: Drawn, filling?: number): number[] | undefined;
}

/** An edit may find that it has no draws to offer. */
export type DrawEdits = (recorded: Recorded) => Iterable<() => number[] | undefined>;

export function cut({ draws, slots }: Drawn, from: number, to: number): Drawn {
  return { draws: draws.toSpliced(from, to - from), slots: slots.toSpliced(from, to - from) };
}

/** The next places whose slots are like this one's. */
export function placesLike({ slots }: Drawn, place: number, most = slots.length): number[] {
  const places: number[] = [];
  const end = Math.min(slots.length, place + 20 * MOST_SHORT);
  for (let i = place + 1; i < end && places.length < most; i++) if (areAlike(slots[i], slots[place])) places.push(i);
  return places;
}

/** Whether a draw may be the length of a list that can lose an item. */
export function mayCount({ draws, slots }: Drawn, place: number): boolean {
  return slots[place].sort === "int" && draws[place] > 0 && draws[place] < draws.length - place;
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

/** The same for any other list, such as an arbitrary's. Its items are told by their first draws, which are alike. */
export const dropLikelyItems: DrawEdits = function* (recorded) {
  const { draws, slots, spans, fitted } = recorded;
  const [counts, inItems] = [new Set(spans.map(({ count }) => count)), new Set(spans.map(({ start }) => start))];
  for (const count of draws.keys()) {
    if (counts.has(count) || !mayCount(recorded, count) || (draws.length > MOST_SHORT && inItems.has(count))) continue;
    const without = (items: number, from: number, to: number) => (): number[] | undefined =>
      fitted(cut({ draws: draws.with(count, draws[count] - items), slots }, from, to));
    const length = draws[count] + Math.max(0, slots[count].min);
    const starts = [count + 1, ...placesLike(recorded, count + 1, MOST_ALIKE_IN_ITEM * length)];
    for (const items of new Set([draws[count], draws[count] >> 1].filter((n) => n > 1)))
      yield without(items, starts[0], starts[items] ?? starts[0] + items);
    for (const [i, start] of starts.slice(0, MOST_ALIKE_IN_ITEM * length).entries()) {
      // Nothing marks the end of the last item.
      const near = [1, 2, 3, 4].map((size) => start + size);
      for (const end of new Set([...starts.slice(i + 1, i + 1 + MOST_ALIKE_IN_ITEM), ...(i >= length - 1 ? near : [])]))
        yield without(1, start, end);
    }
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

export const lowerDraws: DrawEdits = function* ({ draws, slots }) {
  const simpler = (i: number): number[] => [...(slots[i].sort === "float" ? simplerNumbers : smallerNumbers)(draws[i])];
  // Equal draws may have to stay equal, as the key of a write and that of a read do.
  const [seen, repeated] = [new Set<number>(), new Map<number, number>()];
  for (const [i, draw] of draws.entries()) seen.has(draw) ? repeated.set(draw, i) : seen.add(draw);
  for (const [value, place] of repeated) {
    for (const smaller of simpler(place)) yield () => draws.map((draw) => (draw === value ? smaller : draw));
  }
  for (const i of draws.keys()) for (const smaller of simpler(i)) yield () => draws.with(i, smaller);
};

/** Drops draws wherever they stand, for generators that build their lists in any other way. */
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

export const DRAW_EDITS = [dropItems, dropLikelyItems, zeroChunks, lowerDraws, dropDraws];
