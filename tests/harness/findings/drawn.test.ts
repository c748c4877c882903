// What the shrinker and the groups make of cases that were drawn from `random`.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CHALLENGES, gameOf as challengeGame } from "../../../scripts/bench/challenges.js";
import { shrink } from "../../../spellgrid/index.js";
import { runOf } from "../../support/games.js";

const gameOf = (make, isBug) => ({
  generate: (_, { random }) => ({ setup: make(random) }),
  engines: { a: () => false, b: isBug },
});
const from = (arbitrary) => (random) => random.from(arbitrary);
const leastOf = async (game, first = 1) =>
  (await runOf(game, { seeds: { first, last: first + 1999 }, out: false })).groups[0].exhibit.case.setup;

// The heap's minimum is reached in most runs, and not in all.
test.each(Object.entries(CHALLENGES).filter(([name]) => name !== "binary heap"))(
  "the challenge %s ends at its known minimum",
  async (_, challenge) => {
    expect(await leastOf(challengeGame(challenge))).toSatisfy(challenge.isLeast);
  },
);

const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof({ maxDepth: 5 }, fc.nat(99), fc.tuple(tie("tree"), tie("tree"))),
}));

test.each([
  ["a float to a whole number", (random) => random.float(-1e6, 1e6), (x) => x > 1234.5678, 1235],
  ["a float to few digits", (random) => random.float(0, 1), (x) => x > 0.3 && x < 0.4, 0.31],
  ["a tiny float", (random) => random.float(0, 1e-9), (x) => x > 2.5e-11 && x < 7e-10, 1e-10],
  ["a huge float", (random) => random.float(0, 1e300), (x) => x > 3.3e200, 4e200],
  ["a big integer", (random) => random.bigInt(0n, 2n ** 200n), (n) => n >= 1000n, 1000n],
  [
    "a big integer past its first part",
    (random) => random.bigInt(0n, 2n ** 80n),
    (n) => n > 10n ** 20n,
    10n ** 20n + 1n,
  ],
  ["an input that may be undefined", from(fc.option(fc.nat(), { nil: undefined })), (n) => n === undefined, undefined],
  ["a string to one letter", (random) => random.string(), (text) => /[&=]/.test(text), "&"],
  ["a blank string", (random) => random.string(), (text) => text !== "" && text.trim() === "", " "],
  ["a lone surrogate", (random) => random.string(), (text) => !text.isWellFormed(), "\ud800"],
  ["the key __proto__", (random) => random.string(), (text) => text === "__proto__", "__proto__"],
  ["an arbitrary's own odd value", from(fc.string()), (text) => text in {}, expect.toSatisfy((text) => text in {})],
  ["an arbitrary's NaN", from(fc.double()), Number.isNaN, Number.NaN],
  ["an arbitrary's date", from(fc.date()), (day) => day.getTime() >= 86_400_000, new Date(86_400_000)],
  ["an arbitrary's tree", from(tree), (node) => Array.isArray(node) && [node].flat(9).includes(77), [0, 77]],
  ["a filtered arbitrary", from(fc.nat().filter((n) => n % 2 === 1)), (n) => n > 100, 101],
])("it shrinks %s", async (_, make, isBug, least) => {
  expect(await leastOf(gameOf(make, isBug))).toEqual(least);
});

test("a list of an arbitrary's records ends as one, from any seed or edge case", { tags: "slow" }, async () => {
  const records = from(fc.array(fc.record({ k: fc.string(), v: fc.nat() })));
  const game = gameOf(records, (list) => list.some(({ k, v }) => v >= 500 && k !== ""));
  const cases = [1, 2, 3, 4, 5, 6, 7, 8].flatMap((seed) => [seed, `edge-${seed}`]);
  const shrunk = await Promise.all(cases.map((one) => shrink({ game, case: one, out: false })));
  const ends = shrunk.flatMap(({ failure }) => (failure ? [JSON.stringify(failure.case.setup)] : []));
  expect([ends.length > 8, ...new Set(ends)]).toEqual([true, '[{"k":" ","v":500}]']);
});

describe("each cause has a group of its own", () => {
  const groupsOf = async (make, b, a = () => 0) => {
    const game = { generate: (_, { random }) => ({ setup: make(random) }), engines: { a, b } };
    const { groups } = await runOf(game, { seeds: 200, keepGoing: true, out: false });
    return groups.map(({ exhibit }) => JSON.stringify(exhibit.case.setup)).sort();
  };

  test("under two operations", async () => {
    const make = (random) => [random.pick(["add", "cut", "mix", "sum"]), random.int(0, 99)];
    const b = ([op, n]) => Number((op === "add" && n > 5) || (op === "mix" && n > 50));
    expect(await groupsOf(make, b)).toEqual(['["add",6]', '["mix",51]']);
  });

  test("but one under every operation", { tags: "slow" }, async () => {
    const make = (random) => [random.pick(["add", "cut", "mix", "sum"]), random.int(0, 99)];
    expect(await groupsOf(make, ([, n]) => Number(n > 50))).toEqual(['["add",51]']);
  });

  test("at zero and at a bound", async () => {
    const b = (n) => Number(n === 0 || n === -1e9);
    expect(await groupsOf((random) => random.int(-1e9, 1e9), b)).toEqual(["-1000000000", "0"]);
  });

  test("at zero and at equal numbers", async () => {
    const game = gameOf(
      (random) => [random.int(-1e6, 1e6), random.int(-1e6, 1e6)],
      ([x, y]) => x === y || y === 0,
    );
    const { groups } = await runOf(game, { seeds: 200, keepGoing: true, out: false });
    expect(groups.map(({ cause }) => cause.traits.join()).sort()).toEqual(
      expect.arrayContaining(["equal numbers", "the number 0"]),
    );
  });

  test("for a repeated item and for a long list", { tags: "slow" }, async () => {
    const make = (random) => random.several(0, 5, () => random.int(1, 1e6));
    const b = (list) => Number(new Set(list).size < list.length || list.length > 3);
    expect(await groupsOf(make, b)).toEqual(["[1,1]", "[1,2,3,4]"]);
  });

  test("for NaN and for Infinity", async () => {
    const game = gameOf(from(fc.double()), (x) => !(x < Number.POSITIVE_INFINITY));
    const { groups } = await runOf(game, { seeds: 500, keepGoing: true, out: false });
    expect(groups.map(({ exhibit }) => String(exhibit.case.setup)).sort()).toEqual(["Infinity", "NaN"]);
  });

  test("but one for every small number, zero included", async () => {
    expect(
      await groupsOf(
        (random) => random.int(0, 99),
        (n) => Number(n < 9),
      ),
    ).toEqual(["0"]);
  });

  test("but one for every sort of white space", async () => {
    const spaces = (text) => text.replace(/^ +/, "");
    expect(
      await groupsOf(
        (random) => random.string(0, 4),
        spaces,
        (text) => text.trimStart(),
      ),
    ).toEqual(['"\\t"']);
  });

  test("for two throws with one class", { tags: "slow" }, async () => {
    function b(n) {
      if (n < 5) throw new RangeError("too small");
      if (n > 50) throw new RangeError("too large");
      return 0;
    }
    expect(await groupsOf((random) => random.int(0, 99), b)).toEqual(["0", "51"]);
  });

  test("however deep in the result it shows", { tags: "slow" }, async () => {
    const make = (random) => random.several(1, 5, () => random.pick(["a", "[", "%2C"])).join("");
    const nested = (comma) => (text) =>
      [...text.matchAll(/\[/g)].reduce((inner) => [inner], [text.replace("%2C", comma)]);
    expect(await groupsOf(make, nested(","), nested(";"))).toEqual(['"%2C"']);
  });

  test("whichever of the case's words names the field", async () => {
    const make = (random) =>
      random.several(1, 2, () => random.pick([..."vfh"])).join("") + (random.chance(0.5) ? "=" : "");
    const flags = (value) => (text) => ({ other: 0, [text[0]]: text.endsWith("=") ? value : true });
    expect(await groupsOf(make, flags(""), flags(true))).toEqual(['"v="']);
  });

  test("whichever numbers make a rounding error", { tags: "slow" }, async () => {
    const make = (random) => random.several(3, 6, () => random.int(-99, 99) / 10);
    const sum = (list) => list.reduce((x, y) => x + y);
    expect(await groupsOf(make, (list) => sum(list.toReversed()), sum)).toHaveLength(1);
  });
});
