// No run is green on nothing, and no input changes on its way to the engines.
import { describe, expect, test } from "vitest";
import { addSubstance, examplesOf, noSubstance } from "../../../harness/core/substance.js";
import { notices } from "../../../harness/reports/summary.js";
import { assertAgree, merge, Random, replay, run } from "../../../spellgrid/index.js";
import { folder } from "../../support/cli.js";
import { runOf } from "../../support/games.js";

const twice = (engine) => ({ a: engine, b: engine });
const same = twice((input) => input);
const counter = { start: () => ({ n: 0 }), step: (state) => ++state.n, show: (state) => state.n };
const someSteps = (seed) => ({ setup: 0, script: Array(seed % 4).fill("go") });
const noScript = () => ({ setup: 0 });
const throwing = (error) => () => {
  throw error;
};

/** The cause of a run that ends with 2, whether it has a result or is refused. */
const causeOf = (game) =>
  run({ game, seeds: 12, out: false }).then(
    ({ exitCode, trouble }) => (exitCode === 2 ? trouble : `exit ${exitCode}`),
    ({ message }) => message,
  );

test.each([
  ['"moves" listed none', { generate: noScript, engines: twice({ ...counter, moves: () => [] }) }],
  ["move.to is undefined", { generate: noScript, engines: twice({ ...counter, moves: () => [{ to: undefined }] }) }],
  ["was not played", { generate: someSteps, engines: twice({ ...counter, moves: () => ["stay"] }) }],
  [
    "every step threw a ReferenceError",
    { generate: someSteps, engines: twice({ ...counter, step: throwing(new ReferenceError("x")) }) },
  ],
  [
    "most steps threw a ReferenceError",
    { generate: (seed) => seed, engines: twice((n) => (n < 3 ? 0 : throwing(new ReferenceError("x"))())) },
  ],
  ...[{ moves: () => ["go"] }, { show: ({ count }) => ({ count }) }].map((member) => [
    "every step returned nothing, and left the same frame",
    { generate: someSteps, engines: twice({ start: counter.start, step: (state) => void state.n++, ...member }) },
  ]),
  [
    "every step returned nothing, and left the same frame",
    {
      generate: (seed) => ({ setup: seed, script: ["go"] }),
      engines: twice({ start: (n) => ({ n }), step: () => {}, show: (state) => state }),
    },
  ],
  [
    "every step returned nothing, and left the same frame",
    {
      generate: (seed) => ({ setup: seed, script: ["go", "jump", "go"] }),
      engines: twice({ start: () => 0, step: () => {}, moves: () => ["go"] }),
    },
  ],
  ['draws on "random", but gives the same case', { generate: (_, { random }) => random.chance(50), engines: same }],
  ["an input that is always undefined", { generate: (_, { random }) => ({ setup: random.pick([]) }), engines: same }],
  ["every step returned nothing", { generate: (seed) => seed, engines: twice(() => {}) }],
  [
    "every step returned nothing",
    { generate: someSteps, engines: twice({ start: () => ({}), step: (state) => state }) },
  ],
  ['every frame is empty after "normalize"', { generate: (seed) => seed, engines: same, normalize: () => "" }],
  ['every frame is the same after "normalize"', { generate: (seed) => seed, engines: same, normalize: () => "ok" }],
  [
    "engine-a gave what cannot be compared at seed 1: result[0] is a promise",
    { generate: (seed) => seed, engines: twice((n) => [Promise.resolve(n)]) },
  ],
  ["random.several(min, max, make) takes", { generate: (_, { random }) => random.several(5, () => 1), engines: same }],
  ["random.chance(probability) takes", { generate: (_, { random }) => random.chance(), engines: same }],
  ["was given a Set", { generate: (_, { random }) => [random.pick(new Set([1]))], engines: same }],
  ["random.pick(items) takes one list", { generate: (_, { random }) => random.pick("a", "b"), engines: same }],
  ["random.weighted(items) takes", { generate: (_, { random }) => random.weighted([{}, {}]), engines: same }],
  [
    '"language", which no engine would get',
    { generate: (seed) => ({ script: [seed], language: "sh" }), engines: same },
  ],
  ['"expect", which no engine would get', { generate: (seed) => ({ setup: seed, expect: 2 }), engines: same }],
  [
    '"size", which no engine would get',
    { generate: (seed) => ({ size: 1, script: [seed] }), engines: twice({ start: () => 0, step: (_, n) => n }) },
  ],
  ["random.int(min, max) takes", { generate: (_, { random }) => random.int(9), engines: same }],
  ...[Symbol("s"), new URL("file:///"), new (class Day extends Date {})(0), new (class Money {})()].map((value) => [
    "what no engine can be given: setup.x",
    { generate: (seed) => ({ setup: { x: seed === 9 ? value : 1 } }), engines: same },
  ]),
])("a run exits with 2, and says: %s", async (cause, game) => {
  expect(await causeOf(game)).toContain(cause);
});

test.each([
  [
    "a check that passes or throws",
    { generate: (seed) => seed, engines: twice((n) => void (n % 2 && throwing(new RangeError("odd"))())) },
  ],
  [
    "a game with no steps",
    { generate: (seed) => ({ setup: seed, script: [] }), engines: twice({ ...counter, start: (n) => ({ n }) }) },
  ],
  ["a draw that seldom varies", { generate: (_, { random }) => ({ setup: random.chance(0.01) }), engines: same }],
  ["one fixed case", { generate: noScript, engines: same }],
])("%s has substance", async (_, game) => {
  expect(await causeOf(game)).toBe("exit 0");
});

test("a call that has lost its game does not test the built-in one", async () => {
  const game = { generate: (seed) => seed, engines: same };
  await expect(assertAgree(undefined)).rejects.toThrow("the game is undefined");
  for (const call of [run, replay]) await expect(call({ ...game })).rejects.toThrow("give that as { game }");
  await expect(run("game.js")).rejects.toThrow("must be an object");
});

describe("what was compared", () => {
  // Six inputs, of which one is discarded and one throws. The others have two answers.
  const game = {
    generate: (seed) => seed % 6,
    engines: twice((n) => (n === 5 ? throwing(new Error("five"))() : n % 2)),
    discard: ({ setup }) => setup === 0,
  };

  test("is told in one line, by a run and by a merge alike", { tags: "slow" }, async () => {
    const shards = await Promise.all(
      ["1/2", "2/2"].map(async (shard) => (await runOf(game, { seeds: 60, shard })).out),
    );
    for (const result of [await runOf(game, { seeds: 60 }), await merge({ game, shards, out: folder() })])
      expect(notices(result)).toEqual([
        "Compared 5 distinct cases, 50 steps and 3 distinct answers; 20.0% of the steps threw, and 16.7% of the cases were discarded.",
      ]);
  });

  test("is estimated to within a tenth when there is much of it", () => {
    const [random, substance] = [new Random(1), noSubstance()];
    const hashes = Array.from({ length: 50_000 }, () => random.int(0, 2 ** 32 - 1));
    for (const cases of [hashes.slice(0, 30_000), hashes, hashes]) addSubstance(substance, { ...noSubstance(), cases });
    expect(Math.abs(examplesOf(substance, 100_000).cases - 50_000)).toBeLessThan(5000);
  });
});

test("random.int fills every bit of a wide range", () => {
  const random = new Random(1);
  const drawn = Array.from({ length: 200 }, () => random.int(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER));
  expect(drawn.every(Number.isSafeInteger)).toBe(true);
  expect(new Set(drawn.map((n) => n % 4)).size).toBe(7);
});

test.each([
  [
    "words of its input",
    (random) => random.several(1, 6, () => random.pick(["to", "be", "or", "not", "Is", "it"])).join(" "),
    (text) => text.toLowerCase().split(" "),
  ],
  [
    "letters of its input",
    (random) => random.several(2, 6, () => random.pick([..."abcdef"])).join(""),
    (text) => [...text],
  ],
  [
    "keys of its input",
    (random) => Object.fromEntries(random.several(1, 2, () => [random.pick([..."abcdefghij"]), 1])),
    (fields) => [...Object.keys(fields), ...Object.keys(fields)],
  ],
])("a count of %s with one bug has one group", async (_, inputOf, keysOf) => {
  const count = (most) => (input) => {
    const counts = {};
    for (const key of keysOf(input)) counts[key] = Math.min(most, (counts[key] ?? 0) + 1);
    return counts;
  };
  const game = { generate: (_, { random }) => ({ setup: inputOf(random) }), engines: { a: count(9), b: count(1) } };
  expect((await runOf(game, { seeds: 30, keepGoing: true })).groups).toHaveLength(1);
});
