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

test.each(["invariants", "relations"])("one of the %s that uses up the script leaves it to the next", async (sort) => {
  const oracles = [
    { name: "walks", check: (trace) => void trace.case.script.shift() },
    { name: "has none", check: (trace) => (trace.case.script.length > 0 ? breach : undefined) },
  ];
  const game = { ...same, generate: (seed) => ({ script: [seed] }), [sort]: oracles };
  expect(await verdictsOf(game)).toHaveLength(1);
});

test("a discard that sorts the case does not bring it under a rule", async () => {
  const game = {
    generate: (seed) => [seed, 0],
    engines: { a: (list) => list, b: (list) => list.sort() },
    discard: ({ setup }) => setup.sort()[0] < 0,
    known: [{ reason: "sorted", when: ({ setup }) => setup[0] <= setup[1] }],
  };
  expect((await runOf(game, { seeds: 2, shrinkTime: 0 })).exitCode).toBe(1);
});

test.each([
  ["invariants", () => true, "must return { index, message }"],
  ["relations", () => true, "must return { index, message }"],
  ["invariants", () => ({ index: 0 }), "must return { index, message }"],
  ["invariants", async () => undefined, "must not be async"],
  ["relations", (_, rerun) => rerun(), 'gave "rerun" no case'],
])("one of the %s with the check %s is refused by its name", async (sort, check, cause) => {
  const { exitCode, trouble } = await runOf({ ...same, [sort]: [{ name: "odd", check }] }, { seeds: 1 });
  expect([exitCode, trouble.includes('"odd"'), trouble]).toEqual([2, true, expect.stringContaining(cause)]);
});

test("a related case is compared even if the relation does not wait for it", async () => {
  const slowly = (n) => new Promise((resolve) => setTimeout(resolve, n < 0 ? 30 : 0, Math.abs(n)));
  const twice = async (rerun) => [await rerun({ setup: 0, script: [] }), await rerun({ setup: -1, script: [] })];
  const relations = [{ name: "hasty", check: async (_, rerun) => void twice(rerun) }];
  expect(await verdictsOf({ ...same, engines: { a: (n) => n, b: slowly }, relations }, { seeds: 1 })).toEqual([
    "diverge",
  ]);
});

test.each([
  ["is no finding", [-100], []],
  ["hides no later one", [-100, -1], ["diverge"]],
])("a difference on a related case that the game discards %s", async (_, setups, verdicts) => {
  const check = async (_, rerun) => {
    for (const setup of setups) await rerun({ setup, script: [] });
  };
  const [engines, discard] = [{ a: (n) => n, b: Math.abs }, ({ setup }) => setup < -9];
  expect(await verdictsOf({ ...same, engines, discard, relations: [{ name: "below", check }] })).toEqual(verdicts);
});

test("a discarded related case does not end its relation", async () => {
  const check = async (_, rerun) => {
    await rerun({ setup: -1, script: [] });
    return breach;
  };
  const game = { ...same, engines: { a: (n) => n, b: Math.abs }, discard: ({ setup }) => setup < 0 };
  expect(await verdictsOf({ ...game, relations: [{ name: "goes on", check }] })).toEqual(["broken relation"]);
});

test("a hook may put another case in its trace", async () => {
  const check = (trace) => {
    trace.case = { setup: -1, script: [] };
    return trace.case.setup < 0 ? breach : undefined;
  };
  expect(await verdictsOf({ ...same, invariants: [{ name: "assigns", check }] })).toEqual(["broken invariant"]);
});

test("a flag is refused if its letter is the name of an engine in another place", async () => {
  const engines = { reference: (n) => n, a: (n) => n, b: (n) => n };
  await expect(runOf({ ...same, engines }, { b: "cat" })).rejects.toThrow('another engine is called "b"');
});

test("a related case is reported as it was run, whatever the relation does to it afterwards", async () => {
  const check = async (trace, rerun) => {
    trace.case.setup = -1;
    await rerun(trace.case);
    trace.case.setup = 1;
  };
  const game = { ...same, engines: { a: (n) => n, b: Math.abs }, relations: [{ name: "reuses", check }] };
  expect(await verdictsOf(game)).toEqual(["diverge"]);
});

test("a group is not fixed if the game discards a later case of it", async () => {
  const { out: baseline } = await runOf(
    { ...same, engines: { a: (n) => n, b: (n) => n + 1 } },
    { seeds: 12, keepGoing: true, shrinkTime: 0, examineAll: true },
  );
  const { exitCode, trouble } = await runOf(
    { ...same, discard: ({ setup }) => setup === 9 },
    { seeds: "20..21", baseline },
  );
  expect([exitCode, trouble]).toEqual([2, expect.stringContaining("discards its case")]);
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

test.each(["ac", "bc", "ad"])("engines with the letters %s need no flag, and keep their names", async (letters) => {
  const { findings, plan } = await runOf(
    { ...same, engines: { [letters[0]]: (n) => n, [letters[1]]: (n) => -n } },
    { seeds: 1 },
  );
  expect([findings.length, ...Object.values(plan.engines).map(({ name }) => name)]).toEqual([
    1,
    ...[...letters].map((letter) => `engine-${letter}`),
  ]);
});
