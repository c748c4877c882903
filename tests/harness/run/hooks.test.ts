// A game's hooks are the user's code. A slip in one must not turn a run green.
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { notices } from "../../../harness/reports/summary.js";
import { fileWith } from "../../support/cli.js";
import { runOf } from "../../support/games.js";

const same = { generate: (seed) => seed, engines: { a: (n) => n, b: (n) => n } };
const breach = { index: 0, message: "broken" };
const verdictsOf = async (game, options = {}) =>
  (await runOf(game, { seeds: 2, shrinkTime: 0, ...options })).findings.map(({ verdict }) => verdict);

test("a discard that takes frames out of a reply hides no difference", async () => {
  const discard = (_, replies) => replies.some(({ frames }) => frames.pop().startsWith("threw"));
  expect(await verdictsOf({ ...same, engines: { a: (n) => n, b: (n) => -n }, discard })).toEqual(["diverge"]);
});

test.each([
  ["invariants", "broken invariant"],
  ["relations", "broken relation"],
])("one of the %s that empties its frames hides nothing from the next", async (sort, verdict) => {
  const oracles = [
    { name: "empties", check: ({ frames }) => void frames.splice(0) },
    { name: "has none", check: ({ frames }) => (frames.length > 0 ? breach : undefined) },
  ];
  expect(await verdictsOf({ ...same, [sort]: oracles })).toEqual([verdict]);
});

test.each(["invariants", "relations"])("one of the %s that is a predicate is refused", async (sort) => {
  expect(await runOf({ ...same, [sort]: [{ name: "holds", check: () => true }] }, { seeds: 1 })).toMatchObject({
    exitCode: 2,
    trouble: expect.stringMatching(/"holds".* must return \{ index, message \}/),
  });
});

test("a related case is compared even if the relation does not wait for it", async () => {
  const slowly = (n) => new Promise((resolve) => setTimeout(resolve, n < 0 ? 30 : 0, Math.abs(n)));
  const relations = [{ name: "hasty", check: async (trace, rerun) => void rerun({ ...trace.case, setup: -1 }) }];
  expect(await verdictsOf({ ...same, engines: { a: (n) => n, b: slowly }, relations }, { seeds: 1 })).toEqual([
    "diverge",
  ]);
});

test("a green run says so if it checked no relation", async () => {
  const game = { ...same, relations: [{ name: "holds", check: async () => undefined }], relationsEvery: 3 };
  const isTold = async (seeds) => notices(await runOf(game, { seeds })).some((text) => text.includes("relations"));
  expect([await isTold(2), await isTold(3)]).toEqual([true, false]);
});

test("a broken relation is not fixed while a later case of the baseline still breaks it", async () => {
  const breakingAt = (isBroken) => ({
    ...same,
    relations: [{ name: "even", check: async (trace) => (isBroken(trace.case.setup) ? breach : undefined) }],
  });
  const { out: baseline } = await runOf(
    breakingAt(() => true),
    { seeds: 9, keepGoing: true },
  );
  const mended = breakingAt((n) => n === 8);
  expect(await verdictsOf(mended, { seeds: "20..21", baseline })).toEqual(["broken relation"]);
});

test("a run is not green while the game discards a regression case", async () => {
  const kept = { setup: 777, expect: { frames: ["result: 777"] } };
  const regressions = dirname(fileWith(JSON.stringify(kept), "big.json"));
  const discard = ({ setup }) => setup === 777;
  expect((await runOf(same, { seeds: 2, regressions })).exitCode).toBe(0);
  expect(await runOf({ ...same, discard }, { seeds: 2, regressions })).toMatchObject({
    exitCode: 2,
    trouble: expect.stringContaining("the game discards regression-big"),
  });
});

test("a legal move that is listed twice is a difference", async () => {
  const listing = (moves) => ({ start: () => 0, step: (_, move) => move, moves: () => moves });
  const against = (moves) => ({ generate: (setup) => ({ setup }), engines: { a: listing([1, 2]), b: listing(moves) } });
  expect([await verdictsOf(against([2, 1])), await verdictsOf(against([1, 2, 2]))]).toEqual([[], ["diverge"]]);
});

test.each(["ac", "bc", "ad"])("engines with the letters %s need no flag", async ([first, second]) => {
  expect(await verdictsOf({ ...same, engines: { [first]: (n) => n, [second]: (n) => -n } })).toEqual(["diverge"]);
});
