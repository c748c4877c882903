/** Edits that know nothing of the engines. Each returns nothing if the case has no part that it suits. */
import { areAlike } from "../core/draws.js";
import type { Random } from "../core/random.js";
import { type Draw, freshValue, itemsOf, type Parent, slotOfItems, withItems } from "./draws.js";

/** `other` gives another kept case. */
type Edit = (parent: Parent, random: Random, other: () => Parent) => Draw[] | undefined;
type ListEdit = (items: Draw[][], random: Random, fresh: () => Draw[]) => Draw[][];

const MOST_REPEATS = 8;

function ofValue(change: (draw: Draw, random: Random, all: readonly Draw[]) => number): Edit {
  return ({ draws }, random) => {
    const at = random.int(0, draws.length - 1);
    return draws.with(at, { ...draws[at], value: change(draws[at], random, draws) });
  };
}

function ofList(change: ListEdit): Edit {
  return (parent, random) => {
    if (parent.lists.length === 0) return undefined;
    const list = random.pick(parent.lists);
    const [items, slot] = [itemsOf(parent, list), slotOfItems(parent, list)];
    const fresh = (): Draw[] =>
      (slot ? [{ slot, isHead: true }] : (random.pick(items) ?? [])).map((draw) => ({
        ...draw,
        value: freshValue(random, draw.slot),
      }));
    return withItems(parent, list, change(items, random, fresh));
  };
}

/** Mostly a short stretch. */
function stretchIn({ length }: readonly unknown[], random: Random): [start: number, end: number] {
  const start = random.int(0, Math.max(0, length - 1));
  return [start, Math.min(length, start + random.pick([1, 1, 2, 3, random.int(1, length || 1)]))];
}

const redrawn = ofValue(({ slot }, random) => freshValue(random, slot));

const nudged = ofValue(({ slot: { min, max }, value }, random) => {
  const step = 2 ** random.int(0, Math.floor(Math.log2(Math.min(max - min + 1, Number.MAX_SAFE_INTEGER))));
  return random.pick([value + 1, value - 1, value + step, value - step, value + step, value - step, min, max]);
});

const copied = ofValue(({ slot }, random, all) => random.pick(all.filter((other) => areAlike(slot, other.slot))).value);

const added = ofList((items, random, fresh) => {
  const at = random.chance(0.4) ? items.length : random.int(0, items.length);
  return items.toSpliced(at, 0, ...random.several(1, random.pick([1, 1, 3]), fresh));
});

const removed = ofList((items, random) => {
  const [start, end] = stretchIn(items, random);
  return items.toSpliced(start, end - start);
});

const repeated = ofList((items, random) => {
  const [start, end] = stretchIn(items, random);
  const copies = random.several(1, random.pick([1, 1, MOST_REPEATS]), () => items.slice(start, end));
  return items.toSpliced(random.pick([end, end, random.int(0, items.length)]), 0, ...copies.flat());
});

/** Puts a list inside itself, as `[1]` becomes `[[1]]`. */
const wrapped = ofList((items, random) => {
  const [start, end] = stretchIn(items, random);
  return items.toSpliced(start, random.pick([0, end - start]), ...items);
});

/** Doubles both ends of a stretch, which may be a pair of brackets. */
const enclosed = ofList((items, random) => {
  const [start, end] = random.chance(0.3) ? [0, items.length] : stretchIn(items, random);
  return [...items.slice(0, start + 1), ...items.slice(start, end), ...items.slice(end - 1)];
});

/** Takes items from a list of the same sort in another case. */
const crossed: Edit = (parent, random, other) => {
  const donor = other();
  const firstOf = ({ draws }: Parent, { count, bounds }: Parent["lists"][0]): Draw => draws[count ?? bounds[0]];
  const list = random.pick(parent.lists);
  const alike = list && donor.lists.filter((one) => areAlike(firstOf(parent, list).slot, firstOf(donor, one).slot));
  if (!alike?.length) return undefined;
  const [items, given] = [itemsOf(parent, list), itemsOf(donor, random.pick(alike))];
  const [start, end] = stretchIn(items, random);
  const taken = random.chance(0.5) ? given : given.slice(...stretchIn(given, random));
  return withItems(parent, list, items.toSpliced(start, random.pick([0, end - start, items.length]), ...taken));
};

/** Repeats the draws from one up to a later one of its sort. In a generator that calls itself, that nests one level deeper. */
const nested: Edit = ({ draws }, random) => {
  const start = random.int(0, draws.length - 1);
  const end = random.pick(draws.flatMap(({ slot }, at) => (at > start && areAlike(slot, draws[start].slot) ? at : [])));
  return end === undefined ? undefined : draws.toSpliced(start, 0, ...draws.slice(start, end));
};

const EDITS = [
  redrawn,
  redrawn,
  redrawn,
  nudged,
  copied,
  added,
  added,
  added,
  removed,
  repeated,
  wrapped,
  enclosed,
  crossed,
  nested,
];

export const blindEdit: Edit = (parent, random, other) => random.pick(EDITS)(parent, random, other);
