/** Edits that change a case in two places at once. There are many, so they are tried only once no single edit helps. */
import { cut, type DrawEdits, type Drawn, MOST_SHORT, mayCount, placesLike } from "./draw-edits.js";
import { areAlike, type Slot, simplestOf } from "./draws.js";
import { bySimplicity, halvesOf, simplerNumbers, smallerNumbers } from "./simpler-numbers.js";

/** A draw is paired with this many of those after it. */
const PARTNERS = 6;
/** Two numbers are close if they are this many times as large as their gap. */
const CLOSENESS = 20;
/** A draw that chooses a tree's branch has no more results than this. */
const MOST_BRANCHES = 100;
/** Every way to cut a tree twice is tried only in a list of at most this many draws. */
const MOST_CUT_TWICE = 60;
/** Below these, every smaller draw is tried: a letter of ASCII, and any other. */
const MOST_TRIED = { letter: 128, other: 32 };

/** So is every draw that is less than this much smaller. */
const STRIDES = 11;

const isNumber = ({ sort, min, max }: Slot): boolean => (sort === "int" || sort === "float") && min < max;

function* pairsOf(
  { draws }: Drawn,
  isPartner: (first: number, second: number) => boolean,
): Generator<[number, number]> {
  for (const first of draws.keys()) {
    const end = draws[first] === 0 ? 0 : Math.min(draws.length, first + MOST_SHORT);
    for (let [second, left] = [first + 1, PARTNERS]; second < end && left > 0; second++)
      if (isPartner(first, second) && left--) yield [first, second];
  }
}

/** Keeps the gap between two numbers. */
export const lowerTogether: DrawEdits = (recorded) => loweredPairs(recorded, (_, second) => second !== 0);

/** The same for large numbers that are close. It cannot wait, since single edits would lower each in turn by a few at a time. */
export const lowerNeighbours: DrawEdits = (recorded) =>
  loweredPairs(recorded, (first, second) => Math.abs(Math.abs(first) - Math.abs(second)) * CLOSENESS < Math.abs(first));

function* loweredPairs(recorded: Drawn, isPair: (first: number, second: number) => boolean): ReturnType<DrawEdits> {
  const { draws, slots } = recorded;
  for (const [i, j] of pairsOf(recorded, (first, second) => isPair(draws[first], draws[second]))) {
    const [x, y] = [draws[i], draws[j]];
    const nearer = Math.abs(x) <= Math.abs(y) ? x : y;
    const lowered = slots[i].sort === "float" ? simplerNumbers(nearer) : smallerNumbers(nearer);
    for (const other of lowered) {
      const moved = (draw: number): number =>
        Math.abs(draw) === Math.abs(nearer)
          ? other * Math.sign(draw * nearer) + 0
          : draw + (other - nearer) * Math.sign(draw * nearer);
      yield () => draws.with(i, moved(x)).with(j, moved(y));
    }
  }
}

/** Keeps the sum of two numbers. Past the end of its range a number goes on from the other end, as one of a fixed width does. */
export const moveAmounts: DrawEdits = function* (recorded) {
  const { draws, slots } = recorded;
  for (const [i, j] of pairsOf(
    recorded,
    (first, second) => isNumber(slots[first]) && areAlike(slots[first], slots[second]),
  )) {
    const [{ min, max }, sign, size] = [slots[j], Math.sign(draws[i]), Math.abs(draws[i])];
    const room = sign * ((sign > 0 ? max : min) - simplestOf(slots[j]) - draws[j]);
    const moving =
      (amount: number, wrap = 0) =>
      (): number[] =>
        draws.with(i, draws[i] - sign * amount).with(j, draws[j] + sign * (amount - wrap));
    yield moving(size, size > room ? max - min + 1 : 0);
    for (const amount of [room, ...halvesOf(size)])
      if (amount > 0 && amount < size && amount <= room) yield moving(amount);
  }
};

/** Lowers a draw and raises the next to its end, as 200 becomes 199. A choice that is turned off may take a draw with it. */
export const borrow: DrawEdits = function* ({ draws, slots }) {
  for (let i = 0; i + 1 < draws.length; i++) {
    const [{ sort }, next, sign] = [slots[i], slots[i + 1], Math.sign(draws[i])];
    if (sign === 0 || next.sort !== "int") continue;
    if (sort === "int")
      yield () => draws.toSpliced(i, 2, draws[i] - sign, (sign > 0 ? next.max : next.min) - simplestOf(next));
    for (const end of sort === "chance" ? [Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER] : [])
      for (const replaced of [2, 3]) yield () => draws.toSpliced(i, replaced, 0, end);
  }
};

/** Halving misses a small or a near number that fails for a reason of its own, such as an odd one or a certain letter. */
export const trySmallDraws: DrawEdits = function* ({ draws, slots }) {
  for (const [i, draw] of draws.entries()) {
    const most = Math.min(Math.abs(draw), slots[i].sort === "letter" ? MOST_TRIED.letter : MOST_TRIED.other);
    for (let size = 1; size <= most; size++) {
      const signed = [
        size,
        ...(slots[i].min < 0 ? [-size] : []),
        ...(size < STRIDES ? [draw - Math.sign(draw) * size] : []),
      ];
      for (const other of signed) if (bySimplicity(other, draw) < 0) yield () => draws.with(i, other);
    }
  }
};

/** Puts the simpler of two items first, so that the findings of one bug end in one order. */
export const swapItems: DrawEdits = function* (recorded) {
  const { draws, spans } = recorded;
  const swapping = (from: number, middle: number, to: number) => (): number[] =>
    draws.toSpliced(from, to - from, ...draws.slice(middle, to), ...draws.slice(from, middle));
  if (draws.length > MOST_SHORT) return;
  for (const first of spans) {
    const next = spans.find(({ count, start }) => count === first.count && start === first.end);
    if (next) yield swapping(first.start, next.start, next.end);
  }
  for (const i of draws.keys()) {
    const [next, end = draws.length, ...later] = placesLike(recorded, i, PARTNERS);
    if (next !== undefined && bySimplicity(draws[next], draws[i]) <= 0) yield swapping(i, next, end);
    for (const j of [next, end, ...later])
      if (j < draws.length && bySimplicity(draws[j], draws[i]) < 0)
        yield () => draws.with(i, draws[j]).with(j, draws[i]);
  }
};

/** Makes one list of two neighbours. The list that holds them, if there is one, loses an item. */
export const joinLists: DrawEdits = function* (recorded) {
  const { draws, slots, fitted } = recorded;
  const counts = [...draws.keys()].filter((i) => mayCount(recorded, i));
  for (const first of draws.length > MOST_SHORT ? [] : draws.keys()) {
    const [second] = slots[first].sort === "int" ? placesLike(recorded, first, 1) : [];
    const sum = draws[first] + draws[second] + Math.max(0, slots[first].min);
    if (second === undefined || sum >= draws.length || sum < 0) continue;
    const joined = draws.with(first, sum);
    for (const outer of counts.filter((i) => i < first))
      yield () => fitted(cut({ draws: joined.with(outer, draws[outer] - 1), slots }, second, second + 1));
    // Two lists that must both stay can still hold their items in one.
    const [emptied, moved] = [cut(recorded, second, second + 1), draws[first] + draws[second]];
    if (draws[first] > 0)
      yield () =>
        fitted({
          draws: emptied.draws.toSpliced(first, 1, 0, moved),
          slots: emptied.slots.toSpliced(first, 0, slots[first]),
        });
  }
};

/** Drops an item, and lowers by one the draws that may be places in its list. */
export const dropAndRenumber: DrawEdits = function* (recorded) {
  const { draws, slots } = recorded;
  for (const count of draws.length > MOST_SHORT ? [] : draws.keys()) {
    if (!mayCount(recorded, count)) continue;
    const length = draws[count] + Math.max(0, slots[count].min);
    for (let item = 0; item < length; item++) {
      const renumbered = (draw: number, i: number): number =>
        i === count || (i > count && draw > item && draw < length && slots[i].sort !== "chance") ? draw - 1 : draw;
      yield () => draws.map(renumbered).toSpliced(count + 1 + item, 1);
    }
  }
};

/**
 * Puts a subtree in the place of one that holds it. No draw is changed, so it does not matter which result of a draw
 * stands for a leaf. A subtree from a generator's greatest depth lacks the draws that make its leaves, and gets them filled in.
 */
export const raiseSubtrees: DrawEdits = function* (recorded) {
  const { draws, slots, spans, fitted } = recorded;
  // An item of one draw holds no subtree.
  const leaves = new Set(spans.flatMap(({ start, end }) => (end === start + 1 ? [start] : [])));
  const isShort = draws.length <= MOST_CUT_TWICE;
  const after = (place: number): number[] => [...draws.keys(), draws.length].slice(place + 1);
  function* fillings(tried: () => Drawn): Generator<() => number[] | undefined> {
    for (const filling of [0, MOST_BRANCHES]) yield () => fitted(tried(), filling);
  }
  for (const [node, { sort, min, max }] of slots.entries()) {
    if (leaves.has(node) || sort === "float" || min === max || max - min > MOST_BRANCHES) continue;
    const inner = placesLike(recorded, node, MOST_CUT_TWICE);
    if (inner.length === 0 && !isShort) continue;
    for (const child of isShort ? after(node) : inner) yield* fillings(() => cut(recorded, node, child));
    // A first child has brothers after it, which must go too.
    const [first = node + 1] = inner;
    for (const from of isShort ? after(first) : [])
      for (const to of after(from)) yield* fillings(() => cut(cut(recorded, from, to), node, first));
  }
};

export const JOINT_EDITS = [
  raiseSubtrees,
  joinLists,
  dropAndRenumber,
  lowerTogether,
  moveAmounts,
  borrow,
  swapItems,
  trySmallDraws,
];
