import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DRAW_EDITS, dropDraws, dropItems, lowerDraws, zeroChunks } from "../../../harness/core/draw-edits.js";
import { RecordingRandom, readerOf } from "../../../harness/core/draws.js";
import { JOINT_EDITS } from "../../../harness/core/joint-edits.js";
import { Random } from "../../../harness/core/random.js";
import { withoutChunks } from "../../../harness/core/script-passes.js";
import { smallerNumbers } from "../../../harness/core/simpler-numbers.js";

const seeded = { seed: 1, numRuns: 100 };
const mixed = (random: Random) => ({
  flag: random.chance(0.3),
  order: random.shuffled([1, 2, 3]),
  lists: random.several(1, 4, () => random.several(0, 3, () => random.int(-5, 9))),
  heavy: random.weighted([{ weight: 0 }, { weight: 1 }, { weight: 5 }]).weight,
  float: random.float(-2.5, 1e9),
  big: random.bigInt(-(10n ** 30n), 5n),
  text: random.string(1, 9),
  letters: random.string(0, 3, "x😀"),
  record: random.from(fc.record({ day: fc.date(), n: fc.double(), twice: fc.clone(fc.nat(), 2) })),
});

function record(generate, draws?: number[], seed = 1, isEdge = false) {
  const random = new RecordingRandom(seed, draws && readerOf(draws), isEdge);
  const value = generate(random);
  const usedBy = (tried) => record(generate, tried).draws.length;
  return {
    value,
    draws: random.draws,
    slots: random.slots,
    spans: random.spans,
    usedBy,
    fitted: (tried) => tried.draws,
  };
}
function expectInBounds({ lists, order, heavy, float, big, text, letters, record: { twice } }) {
  const bounds = [
    lists.length >= 1 && lists.flat().every((n) => n >= -5 && n <= 9),
    heavy > 0,
    float >= -2.5 && float <= 1e9,
    big >= -(10n ** 30n) && big <= 5n,
    text.length >= 1 && text.length <= 9,
    /^[x😀]{0,3}$/u.test(letters),
  ];
  expect([bounds.indexOf(false), order.toSorted(), twice[0]]).toEqual([-1, [1, 2, 3], twice[1]]);
}

const editedBy = (edits, generate, draws) =>
  [...edits(record(generate, draws))].map((edit) => record(generate, edit()).value);

describe("recorded draws", () => {
  test("leave a seed's values as they are, and make them again under any other seed", () => {
    const property = fc.property(fc.nat(), (seed) => {
      const { value, draws } = record(mixed, undefined, seed);
      expect(value).toEqual(mixed(new Random(seed)));
      expect(record(mixed, draws, seed + 1).value).toEqual(value);
    });
    fc.assert(property, seeded);
  });

  test("of an edge case make it again too, and it stays within the bounds", () => {
    const property = fc.property(fc.nat(), (seed) => {
      const { value, draws } = record(mixed, undefined, seed, true);
      expect(record(mixed, draws).value).toEqual(value);
      expectInBounds(value);
    });
    fc.assert(property, { ...seeded, numRuns: 500 });
  });

  test("are distances from the value nearest to 0, and are held within the bounds", () => {
    const three = (random) => [random.int(5, 9), random.int(-9, -5), random.int(-3, 3)];
    expect(record(three, []).value).toEqual([5, -5, 0]);
    expect(record(three, [2, -2, -1]).value).toEqual([7, -7, -1]);
    expect(record(three, [99, 99, 99])).toMatchObject({ value: [9, -5, 3], draws: [4, 0, 3] });
  });

  test("end a generator that draws until it gets something other than the simplest", () => {
    const nonZero = (random) => random.int(0, 9) || nonZero(random);
    expect(record(nonZero, []).value).toBeGreaterThan(0);
  });

  test("of consecutive seeds are not correlated", () => {
    const draws = Array.from({ length: 4000 }, (_, seed) => new Random(seed, "x").chance(0.5));
    const repeats = draws.filter((draw, i) => draw === draws[i - 1]).length;
    // Four standard deviations of a fair coin.
    expect(Math.abs(repeats - 2000)).toBeLessThan(127);
  });
});

describe("an edit", () => {
  const list = (least: number) => (random) => random.several(least, 9, () => random.int(0, 9));

  test("drops whole items: all but the last, all, each half, then each one", () => {
    expect(editedBy(dropItems, list(0), [4, 1, 2, 3, 4]).map((items) => items.join(""))).toEqual([
      "4",
      "",
      "12",
      "34",
      "123",
      "124",
      "134",
      "234",
    ]);
  });

  test("never makes a list shorter than it may be", () => {
    expect(editedBy(dropItems, list(3), [1, 1, 2, 3, 4]).map(({ length }) => length)).toEqual([3, 3, 3, 3]);
  });

  test("lowers equal draws together, and then each alone", () => {
    const pair = (random) => [random.int(0, 9), random.int(0, 9)].join();
    expect(editedBy(lowerDraws, pair, [2, 2])).toEqual(["0,0", "1,1", "1,1", "0,2", "1,2", "1,2", "2,0", "2,1", "2,1"]);
  });

  test("drops an item from the middle of a list that was made without several", () => {
    const pairs = (random) => Array.from({ length: random.int(0, 5) }, () => `${random.int(0, 9)}${random.int(0, 9)}`);
    expect(editedBy(dropDraws, pairs, [3, 1, 1, 2, 2, 3, 3])).toContainEqual(["11", "33"]);
  });

  test("of a long list passes over the stretches that are simplest already", () => {
    const draws = Array(1024).fill(0).with(700, 5);
    // One for each halving, from 1,024 draws down to one.
    expect([...zeroChunks({ draws, spans: [], usedBy: () => 0 })]).toHaveLength(11);
  });

  test("gives only values that the generator could have made", () => {
    const property = fc.property(fc.nat(), fc.constantFrom(...DRAW_EDITS, ...JOINT_EDITS), (seed, edits) => {
      const all = [...edits(record(mixed, undefined, seed))];
      for (const edit of all.filter((_, i) => i % Math.ceil(all.length / 30) === 0))
        expectInBounds(record(mixed, edit()).value);
    });
    fc.assert(property, seeded);
  });

  test("copies no list until it is tried", () => {
    const recorded = record((random) => random.several(0, 50_000, () => random.int(0, 9)), [50_000]);
    const untouchable = Object.assign([...recorded.draws], { with: null, toSpliced: null });
    expect([...dropItems({ ...recorded, draws: untouchable })].length).toBeGreaterThan(50_000);
  });
});

test("smaller numbers start at the simplest, and close in by halves", () => {
  expect([...smallerNumbers(20)]).toEqual([0, 1, 2, 10, 15, 18, 19]);
  expect([...smallerNumbers(-4)]).toEqual([0, 1, 2, 4, -1, -2, -3]);
  expect([...smallerNumbers(0)]).toEqual([]);
});

test("withoutChunks drops the whole, then halves, then single items, from the end", () => {
  expect([...withoutChunks([..."abc"])].map((left) => left.join(""))).toEqual(["", "a", "bc", "ab", "ac", "bc"]);
});
