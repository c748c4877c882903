// Whatever fails in a run fails in the same way in every other call.
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { assertAgree, replay, shrink } from "../../../spellgrid/index.js";
import { fileWith, readJson } from "../../support/cli.js";
import { calculatorGame, runOf, sumsGame } from "../../support/games.js";

async function expectAllFail(game, { findings }) {
  expect(findings.length).toBeGreaterThan(0);
  for (const { original, case: shrunk, verdict, name } of findings) {
    for (const file of [original, shrunk]) expect((await replay({ game, case: file })).exitCode, name).toBe(1);
    if (verdict === "diverge")
      expect((await shrink({ game, case: original, out: false })).case, name).toEqual({
        ...readJson(shrunk),
        format: undefined,
      });
  }
}

describe("under avoid", () => {
  // The avoided mechanic takes a draw, so a seed gives another case with it. Only even numbers are ever generated.
  const game = {
    mechanics: [{ name: "plain" }, { name: "noise" }],
    generate: (_, { random, mechanics }) => ({
      setup: { noise: mechanics.includes("noise") ? random.int(0, 9) : 0, n: 2 * random.int(0, 50) },
    }),
    engines: { a: ({ n }) => n, b: ({ n }) => Math.min(n, 70) },
  };
  const known = fileWith([{ reason: "noisy", match: { lines: "^noise" }, avoid: "noise" }]);

  test("each finding records its options, and shrinks to a case that the generator makes", {
    tags: "slow",
  }, async () => {
    const result = await runOf(game, { seeds: 33, keepGoing: true, known });
    await expectAllFail(game, result);
    for (const { name, seed, edge, original, case: shrunk } of result.findings) {
      const { options } = readJson(original).origin;
      expect([options, readJson(shrunk).setup.n]).toEqual([
        (seed ?? edge) % 11 === 0 ? undefined : { without: ["noise"] },
        72,
      ]);
      expect((await replay({ game, case: name, ...options })).case.setup).toEqual(readJson(original).setup);
    }
  });

  test("assertAgree tells how to make the failing seed's case", async () => {
    await expect(assertAgree(game, { known })).rejects.toThrow(
      /\{ seeds: \[\d+\], without: \["noise"\] \}.*--without noise/s,
    );
  });
});

test("a game of legal moves is played alike in a run and in a replay of the seed", async () => {
  const nim = (most: (pile: number) => number) => ({
    start: (pile) => ({ pile }),
    step: (state, take) => void Object.assign(state, { pile: state.pile - take }),
    moves: ({ pile }) => [1, 2, 3].filter((take) => take <= most(pile)),
  });
  const game = {
    engines: { right: nim((pile) => pile), wrong: nim((pile) => (pile === 3 ? 2 : pile)) },
    generate: () => ({ setup: 9 }),
  };
  const result = await runOf(game, { seeds: 10, keepGoing: true });
  await expectAllFail(game, result);
  for (const { seed, original } of result.findings)
    expect((await replay({ game, case: seed })).failure.case.script).toEqual(readJson(original).script);
  const { setup, script } = result.groups[0].exhibit.case;
  expect([script.reduce((pile, take) => pile - take, setup), result.groups[0].title]).toEqual([
    3,
    expect.stringContaining("move (a line too few)"),
  ]);
});

test("a case that fails in one run of eight is marked, and fails in its replay", async () => {
  let calls = 7;
  const game = { generate: () => ({ setup: 1 }), engines: { a: () => 0, b: () => Number(++calls % 8 === 0) } };
  const result = await runOf(game, { seeds: 1 });
  expect(result.findings).toMatchObject([{ verdict: "flaky" }]);
  await expectAllFail(game, result);
});

test("a flaky case that never fails as the first of its process still fails in a replay", async () => {
  const source =
    "let calls = 0; export default { generate() {}, engines: { a: () => 0, b: () => Number(++calls === 3) } };";
  const flaky = { setup: 0, script: [], origin: { flaky: true } };
  expect((await replay({ game: fileWith(source, "game.mjs"), case: flaky })).exitCode).toBe(1);
});

test("a divergence that only the related case of a relation shows is a finding of the seed", async () => {
  const relations = [
    { name: "longer", check: async ({ case: own }, rerun) => void (await rerun({ ...own, script: ["add 13"] })) },
  ];
  const game = sumsGame(["wrong-sum"], { relations });
  const result = await runOf(game, { seeds: 1, relations: 1 });
  expect(result.findings).toMatchObject([{ seed: 1, verdict: "diverge" }]);
  await expectAllFail(game, result);
  expect((await replay({ game, case: 1 })).exitCode).toBe(1);
});

describe("a bug's identity", () => {
  const slowed = (game, ms: number) => {
    const { new: engine } = game.engines;
    return {
      ...game,
      engines: { ...game.engines, new: { ...engine, start: (setup) => sleep(ms, engine.start(setup)) } },
    };
  };
  const game = calculatorGame(["wrong-mul"]);

  test("is the same for an engine that takes 40 ms a call", async () => {
    const { findings, groups } = await runOf(game);
    const slow = await runOf(slowed(game, 40), { seeds: [findings[0].seed] });
    expect(slow.groups).toMatchObject([
      { id: groups[0].id, exhibit: { case: groups[0].exhibit.case }, leader: { shrunk: "fully" } },
    ]);
  });

  test("does not depend on where an explicit limit on the clock cuts the shrink off", async () => {
    // The engine stalls past the limit after this number of calls.
    const idAfter = async (calls: number) => {
      let [left, stallsUntil] = [calls, 0];
      const start = async (setup) => {
        if (left-- === 0) stallsUntil = performance.now() + 400;
        if (performance.now() < stallsUntil) await sleep(stallsUntil - performance.now());
        return game.engines.new.start(setup);
      };
      const stalling = { ...game, engines: { ...game.engines, new: { ...game.engines.new, start } } };
      const whole = {
        setup: { start: 5 },
        script: [
          ["add", 3],
          ["sub", 4],
          ["add", 9],
          ["mul", 7],
        ],
      };
      const {
        cause,
        shrunk,
        case: reached,
      } = await shrink({ game: stalling, case: whole, shrinkTime: 200, out: false });
      return { cause, shrunk, length: reached.script.length };
    };
    const [early, late] = [await idAfter(2), await idAfter(12)];
    expect([early.shrunk, late.shrunk, early.length]).toEqual(["partly", "partly", 4]);
    expect(late.cause).toEqual(early.cause);
  });
});
