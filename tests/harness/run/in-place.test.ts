// Function engines' values are compared without being printed. That must not hide a difference, or make one.
import { expect, test } from "vitest";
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

test("a known refusal of one engine does not hide that two others differ", async () => {
  const engine = (start) => ({ start, step: (n) => n });
  const refusing = () => {
    throw new Error("no");
  };
  const engines = { a: engine((n) => n), b: engine((n) => -n), c: engine(refusing) };
  const known = [{ reason: "c refuses", when: ({ answers }) => answers[2].includes("start threw") }];
  expect(await exitOf({ generate: (seed) => ({ setup: seed, script: ["go"] }), engines, known })).toBe(1);
});

test("a game's relations are checked on every seed", async () => {
  const relations = [{ name: "never", check: async () => ({ index: 0, message: "it never holds" }) }];
  const game = { ...giving(() => 1), relations };
  expect([await exitOf(game, { seeds: 2 }), await exitOf({ ...game, relationsEvery: 19 }, { seeds: 2 })]).toEqual([
    1, 0,
  ]);
});
