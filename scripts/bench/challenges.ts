/**
 * The public shrinking challenge (github.com/jlink/shrinking-challenge), retold for the rig's `random`. Each has a
 * generator, a false claim, and a test of whether a value is as small as the challenge's known minimum.
 */
import type { Game } from "../../harness/core/game.js";
import type { Random } from "../../harness/core/random.js";

interface Claim<T> {
  holds(value: T): boolean;
  isLeast(value: T): boolean;
  /** In how many of 100 runs each reached the minimum, by the challenge's own reports. */
  published?: { hypothesis?: number; fastCheck?: number };
}

export interface Challenge<T = unknown> extends Claim<T> {
  make(random: Random): T;
}

type Sum = number | readonly [operator: "+" | "/", Sum, Sum];
type Heap = readonly [top: number, Heap, Heap] | null;

const [LEAST, MOST] = [-(2 ** 31), 2 ** 31 - 1];
const ints = (random: Random): number[] => random.several(0, 20, () => random.int(LEAST, MOST));
const sum16 = (list: readonly number[]): number => list.reduce((sum, n) => ((sum + n) << 16) >> 16, 0);
const is =
  (...least: unknown[]) =>
  (value: unknown): boolean =>
    least.some((one) => JSON.stringify(one) === JSON.stringify(value));
const challenge = <T>(make: (random: Random) => T, claim: Claim<NoInfer<T>>): Challenge => ({
  make,
  ...claim,
});

function sumOf(random: Random, isLeaf: () => boolean, depth = 0): Sum {
  if (depth === 5 || isLeaf()) return random.int(LEAST, MOST);
  return [random.pick(["+", "/"]), sumOf(random, isLeaf, depth + 1), sumOf(random, isLeaf, depth + 1)];
}

const writesZero = (sum: Sum): boolean =>
  typeof sum !== "number" && ((sum[0] === "/" && sum[2] === 0) || writesZero(sum[1]) || writesZero(sum[2]));

/** NaN after a division by zero. */
function resultOf(sum: Sum): number {
  if (typeof sum === "number") return sum;
  const [x, y] = [resultOf(sum[1]), resultOf(sum[2])];
  return sum[0] === "+" ? x + y : y === 0 ? Number.NaN : Math.floor(x / y);
}

const calculator = (isLeaf: (random: Random) => boolean): Challenge<Sum> => ({
  make: (random) => sumOf(random, () => isLeaf(random)),
  holds: (sum) => writesZero(sum) || !Number.isNaN(resultOf(sum)),
  isLeast: is(["/", 0, ["+", 0, 0]]),
  published: { hypothesis: 100, fastCheck: 0 },
});

function heapOf(random: Random, least: number, depth: number): Heap {
  if (depth === 5 || !random.chance(0.7)) return null;
  const top = random.int(least, MOST);
  return [top, heapOf(random, top, depth + 1), heapOf(random, top, depth + 1)];
}

function merged(x: Heap, y: Heap): Heap {
  if (!x || !y) return x ?? y;
  return x[0] <= y[0] ? [x[0], merged(x[2], y), x[1]] : [y[0], merged(y[2], x), y[1]];
}

const itemsOf = (heap: Heap): number[] => (heap ? [heap[0], ...itemsOf(heap[2]), ...itemsOf(heap[1])] : []);

function listAndItem(random: Random): { list: number[]; item: number } {
  const list = random.several(1, 20, () => random.int(LEAST, MOST));
  return { list, item: random.pick(list) };
}

const difference = (isBad: (gap: number) => boolean, least: number[]): Challenge<number[]> => ({
  make: (random) => [random.int(1, MOST), random.int(1, MOST)],
  holds: ([x, y]) => x < 10 || !isBad(Math.abs(x - y)),
  isLeast: is(least),
});

export const CHALLENGES: Record<string, Challenge> = {
  reverse: challenge(ints, {
    holds: (list) => is(list)(list.toReversed()),
    isLeast: is([0, 1]),
    published: { hypothesis: 100, fastCheck: 49 },
  }),
  "length list": challenge((random) => Array.from({ length: random.int(1, 100) }, () => random.int(0, 1000)), {
    holds: (list) => Math.max(...list) < 900,
    isLeast: is([900]),
    published: { hypothesis: 100, fastCheck: 24 },
  }),
  distinct: challenge(ints, {
    holds: (list) => new Set(list).size < 3,
    isLeast: is([0, 1, -1], [0, 1, 2]),
    published: { fastCheck: 50 },
  }),
  "large union list": challenge((random) => random.several(0, 10, () => ints(random)), {
    holds: (lists) => new Set(lists.flat()).size < 5,
    isLeast: is([[0, 1, -1, 2, -2]]),
    published: { hypothesis: 100, fastCheck: 6 },
  }),
  "nested lists": challenge((random) => random.several(0, 10, () => ints(random)), {
    holds: (lists) => lists.flat().length <= 10,
    isLeast: is([Array(11).fill(0)]),
    published: { fastCheck: 0 },
  }),
  deletion: challenge(listAndItem, {
    holds: ({ list, item }) => !list.toSpliced(list.indexOf(item), 1).includes(item),
    isLeast: is({ list: [0, 0], item: 0 }),
    published: { fastCheck: 36 },
  }),
  coupling: challenge((random) => random.several(0, 10, () => random.int(0, 10)), {
    holds: (list) => list.some((n) => n >= list.length) || list.every((j, i) => i === j || list[j] !== i),
    isLeast: is([1, 0]),
    published: { fastCheck: 35 },
  }),
  "bound 5": challenge(
    (random) => Array.from({ length: 5 }, () => random.several(0, 10, () => random.int(-32768, 32767))),
    {
      holds: (lists) => lists.some((list) => sum16(list) >= 256) || sum16(lists.flat()) < 5 * 256,
      isLeast: (lists) => is([-1, -32768], [-32768, -1])(lists.flat()),
      published: { hypothesis: 100, fastCheck: 0 },
    },
  ),
  "calculator, true for a branch": calculator((random) => !random.chance(0.6)),
  "calculator, true for a leaf": calculator((random) => random.chance(0.4)),
  "binary heap": challenge((random) => heapOf(random, 0, 0), {
    holds(heap) {
      const list = heap ? [heap[0], ...itemsOf(merged(heap[1], heap[2]))] : [];
      return list.every((n, i) => i === 0 || list[i - 1] <= n);
    },
    isLeast: (heap) => is([0, 0, 0, 1])(itemsOf(heap).sort()),
  }),
  "difference of zero": difference((gap) => gap === 0, [10, 10]),
  "small difference": difference((gap) => gap >= 1 && gap <= 4, [10, 6]),
  "difference of one": difference((gap) => gap === 1, [10, 9]),
};

/** A game in which one engine makes the claim, and the other tests it. */
export function gameOf({ make, holds }: Challenge): Game<unknown> {
  return { generate: (_, { random }) => ({ setup: make(random) }), engines: { claim: () => true, truth: holds } };
}
