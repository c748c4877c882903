/** A case's draws in the form that the search edits: each with its slot, and grouped into the lists that they make. */
import { areAlike, letterOf, type Reader, type RecordingRandom, type Slot, simplestOf } from "../core/draws.js";
import { PRINTABLE } from "../core/letters.js";
import type { Random } from "../core/random.js";

/** A generator that asks for this many draws more than it was given gets its seed's own from then on, so that it ends. */
const MOST_ADDED = 100;
/** How far a reader looks for a draw that fits. */
const MOST_SKIPPED = 4;

export interface Draw {
  slot: Slot;
  /** As the generator gets it: a number, or the place of an item or a letter. */
  value: number;
  /** It starts an item of a list. */
  isHead?: boolean;
}

/** The items of `several`, the letters of a string, or a row of alike draws. */
export interface List {
  /** The place of the draw that counts the items, if one does. */
  count?: number;
  /** Where each item starts, and last where the list ends. */
  bounds: number[];
}

export interface Parent {
  draws: Draw[];
  lists: List[];
}

export function parentOf({ draws: distances, slots, spans }: RecordingRandom): Parent {
  const draws = slots.map((slot, i): Draw => {
    const isItself = slot.sort === "float" && distances[i] !== 0;
    return { slot, value: isItself ? distances[i] : simplestOf(slot) + distances[i] };
  });
  const counted = new Map<number, List>();
  for (const [count, { slot }] of draws.entries())
    if (slot.alphabet && slot.sort === "int") counted.set(count, { count, bounds: [count + 1] });
  for (const { count, start, end } of spans) {
    if (!counted.has(count)) counted.set(count, { count, bounds: [start] });
    counted.get(count)?.bounds.push(end);
    if (start < end) draws[start].isHead = true;
  }
  const lists = [...counted.values()];
  for (let start = 0, end = 1; start < draws.length; start = end++) {
    if (draws[start].isHead || counted.has(start)) continue;
    while (end < draws.length && !draws[end].isHead && areAlike(draws[start].slot, draws[end].slot)) end++;
    // A generator may draw a length, and then fill it in a loop of its own.
    const isCounted = draws[start - 1]?.slot.sort === "int" && draws[start - 1].value === end - start;
    const bounds = Array.from({ length: end - start + 1 }, (_, i) => start + i);
    if (isCounted || end - start > 1) lists.push({ count: isCounted ? start - 1 : undefined, bounds });
  }
  return { draws, lists };
}

export function itemsOf({ draws }: Parent, { bounds }: List): Draw[][] {
  return bounds.slice(1).map((end, i) => draws.slice(bounds[i], end));
}

/** The slot of each item, if each is one draw. */
export function slotOfItems({ draws }: Parent, { count = -1, bounds }: List): Slot | undefined {
  const alphabet = draws[count]?.slot.alphabet;
  if (alphabet) return letterOf(alphabet);
  return bounds.length > 1 && bounds.every((at, i) => at === bounds[0] + i) ? draws[bounds[0]].slot : undefined;
}

/** The draws with other items in that list. It is cut or filled at its end to a length that its count allows. */
export function withItems(parent: Parent, list: List, items: readonly Draw[][]): Draw[] {
  const [{ draws }, { count, bounds }] = [parent, list];
  const { min, max } = count === undefined ? { min: bounds.length - 1, max: bounds.length - 1 } : draws[count].slot;
  const fitted =
    items.length < min ? [...items, ...itemsOf(parent, list).slice(items.length, min)] : items.slice(0, max);
  const edited = [...draws.slice(0, bounds[0]), ...fitted.flat(), ...draws.slice(bounds.at(-1))];
  if (count !== undefined) edited[count] = { ...draws[count], value: fitted.length };
  return edited;
}

export function freshValue(random: Random, { sort, min, max, odds = 0.5 }: Slot): number {
  if (sort === "float") return random.float(min, max);
  if (sort === "chance") return Number(random.chance(odds));
  return random.int(min, sort === "letter" && random.chance(0.9) ? Math.min(max, PRINTABLE - 1) : max);
}

/** Gives the generator these draws. After an edit it may ask for others, so draws that do not fit are passed over, and missing ones made. */
export function fittingReader(draws: readonly Draw[], random: Random): Reader {
  let next = 0;
  const take = (slot: Slot): number | undefined => {
    for (let at = next; at < draws.length && at <= next + MOST_SKIPPED; at++) {
      if (areAlike(slot, draws[at].slot)) {
        next = at + 1;
        return draws[at].value;
      }
      if (draws[at].isHead) break;
    }
    // A range may depend on an earlier draw.
    return draws[next]?.slot.sort === slot.sort && !draws[next].isHead ? draws[next++].value : undefined;
  };
  return (slot, place) => {
    if (place > draws.length + MOST_ADDED) return undefined;
    const value = take(slot) ?? freshValue(random, slot);
    return slot.sort === "float" ? value : value - simplestOf(slot);
  };
}
