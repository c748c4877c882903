// Function engines' values are compared without being printed. That must not hide a difference, or make one.
import { expect, test, vi } from "vitest";
import { run } from "../../../spellgrid/index.js";

const exitOf = async (game, options = {}) =>
  (await run({ game, seeds: 6, shrinkTime: 0, out: false, ...options })).exitCode;
const giving = (make) => ({ generate: (seed) => seed, engines: { a: (n) => make(n), b: (n) => make(n + 1) } });
const showing = (states) => {
  const engine = { start: () => ({ n: 0 }), step: (state) => void state.n++, show: ({ n }) => states[n % 2] };
  return { generate: () => ({ setup: 0, script: ["go", "go"] }), engines: { a: engine, b: engine } };
};

test.each([
  [
    "a getter that gives its items once, beside a Set",
    (n) => {
      const queue = [n];
      return Object.defineProperty({ seen: new Set() }, "events", { enumerable: true, get: () => queue.splice(0) });
    },
  ],
  [
    "a proxy that is iterable",
    (n) =>
      new Proxy(
        {},
        {
          has: (_, key) => key === Symbol.iterator,
          get: (_, key) => (key === Symbol.iterator ? () => [n].values() : undefined),
        },
      ),
  ],
  ["a field of a list", (n) => Object.assign([1], { n })],
])("a difference shows in %s", async (_, make) => {
  expect(await exitOf(giving(make))).toBe(1);
});

test("a state that only reorders its keys has not changed, and one that goes from 0 to -0 or null to -1 has", async () => {
  const pairs = [
    [
      { x: 1, y: 2 },
      { y: 2, x: 1 },
    ],
    [0, -0],
    [null, -1],
  ];
  expect(await Promise.all(pairs.map((states) => exitOf(showing(states))))).toEqual([2, 0, 0]);
});

test("a generator may reuse its list", async () => {
  const list = [0];
  const game = { generate: (seed) => list.fill(seed), engines: { a: ([n]) => n, b: ([n]) => (n === 3 ? -1 : n) } };
  const { groups } = await run({ game, seeds: 6, keepGoing: true, shrinkTime: 0, out: false });
  expect(groups.map(({ cause, exhibit }) => [cause.verdict, exhibit.case.setup])).toEqual([["diverge", [3]]]);
});

test.each([
  ["its error", ({ answers }) => answers[2].includes("start threw")],
  ["that it has no result", ({ answers }) => !answers[2].includes("result")],
  ["that it differs from the first", ({ answers }) => answers[2] !== answers[0]],
  ["that it differs from the second", ({ answers }) => answers[2] !== answers[1]],
])("a refusal of one engine that is known by %s does not hide that two others differ", async (_, when) => {
  const engine = (start) => ({ start, step: (n) => n });
  const refusing = () => {
    throw new Error("no");
  };
  const engines = { a: engine((n) => n), b: engine((n) => -n), c: engine(refusing) };
  const known = [{ reason: "c refuses", when }];
  expect(await exitOf({ generate: (seed) => ({ setup: seed, script: ["go"] }), engines, known })).toBe(1);
});

test("where three engines give three answers, a rule for one of them is not enough", async () => {
  const engines = { a: (n) => n, b: (n) => (n === 3 ? -n : n), c: (n) => (n === 3 ? "none" : n) };
  const ofB = { reason: "b negates", when: ({ answers }) => answers[1].includes("-") };
  const ofC = { reason: "c gives none", when: ({ answers }) => answers[2].includes("none") };
  const exits = [[ofB], [ofC], [ofB, ofC]].map((known) => exitOf({ generate: (seed) => seed, engines, known }));
  expect(await Promise.all(exits)).toEqual([1, 1, 0]);
});

test("cases that differ only in the sort or the nesting of a value are counted as distinct", async () => {
  const inputs = [[0], [""], [null], [[]], [{}], { a: "b", c: {} }, { a: { b: "c" } }];
  const game = { generate: (seed) => inputs[seed - 1], engines: { a: (x) => x, b: (x) => x } };
  expect((await run({ game, seeds: 7, out: false })).examples).toMatchObject({ cases: 7, answers: 7 });
});

test("an engine that gives every object a field is a finding", async () => {
  const polluting = ({ n }) => {
    Object.prototype.polluted = {};
    return -n;
  };
  const game = { generate: (n) => ({ n }), engines: { a: ({ n }) => n, b: polluting } };
  expect(await exitOf(game).finally(() => delete Object.prototype.polluted)).toBe(1);
});

test("an engine that never answers is a hang while a test has stopped the clock", async () => {
  const game = { generate: (n) => n, engines: { a: (n) => n, b: () => new Promise(() => {}) } };
  vi.useFakeTimers();
  expect(await exitOf(game, { seeds: 1, timeout: 30 }).finally(vi.useRealTimers)).toBe(1);
});

test("a clock that a test has mocked does not end the run", async () => {
  const game = { generate: (n) => n, engines: { a: (n) => n, b: (n) => Math.min(n, 39) } };
  const mock = vi.spyOn(performance, "now").mockReturnValue(undefined);
  expect(await exitOf(game, { seeds: 50 }).finally(() => mock.mockRestore())).toBe(1);
});

test("a game's relations are checked on every seed", async () => {
  const relations = [{ name: "never", check: async () => ({ index: 0, message: "it never holds" }) }];
  const game = { ...giving(() => 1), relations };
  expect([await exitOf(game, { seeds: 2 }), await exitOf({ ...game, relationsEvery: 19 }, { seeds: 2 })]).toEqual([
    1, 0,
  ]);
});
