import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { showValue } from "../../harness/core/show-value.js";
import { assertAgree, merge, RigError, replay, run as runHere, shrink } from "../../spellgrid/index.js";
import { calculator, FIXTURES, fileWith, folder, moduleWith, run } from "../support/cli.js";
import { gameWith } from "./fixtures/calculator.js";

describe("a value as text", () => {
  test("tells apart what JSON does not", () => {
    const values = [
      undefined,
      null,
      Number.NaN,
      0,
      -0,
      1,
      1n,
      "1",
      [],
      {},
      new Map(),
      new Set(),
      new Set([1]),
      new Map([[1, 1]]),
      [undefined],
      Array(1),
    ];
    expect(new Set(values.map((value) => showValue("result", value))).size).toBe(values.length);
  });

  test("has one value a line, ignores the order of keys, and survives a cycle", () => {
    const value = { b: [1], a: {} };
    Object.assign(value.a, { up: value });
    expect(showValue("state", value)).toBe("state.a.up: a cycle back to state\nstate.b[0]: 1");
  });
});

test("setup, steps and arguments shrink with no passes, and each bug is one group, under the engines' own names", async () => {
  const { groups, plan } = await run(...calculator(["wrong-mul", "wrong-sub"]), "--seeds", "100", "--keep-going");
  expect(groups.map(({ exhibit: { case: shrunk } }) => JSON.stringify([shrunk.setup, shrunk.script])).sort()).toEqual([
    '[{"start":1},[["mul",7]]]',
    '[{"start":1},[["sub",7]]]',
  ]);
  expect([plan.engines.a.name, plan.engines.b.name]).toEqual(["old", "new"]);
});

test.each([
  ["loop", "hang", /no answer in time/],
  ["heap", "crash", /out of memory/],
  ["exit", "crash", /exited with code 5/],
])("an engine's %s is a shrunk %s", async (bug, verdict, message) => {
  const limits = ["--timeout", bug === "loop" ? "1s" : "1m", "--max-memory", "32", "--shrink-time", "2m"];
  const { groups } = await run(...calculator([bug]), "--seeds", "20", ...limits);
  expect(groups).toMatchObject([
    { exhibit: { verdict, message: expect.stringMatching(message), case: { script: [[expect.any(String), 7]] } } },
  ]);
});

test("a TypeScript game with three pure and async engines names the one that stands alone, and counts discards", async () => {
  const game = moduleWith(
    `import { defineGame } from "diffrig";
     export default defineGame({
       generate: (_: number, { random }) => ({ setup: random.several(0, 6, () => random.int(0, 20)) }),
       discard: ({ setup }) => setup.length === 0,
       engines: {
         spoiler: (list) => list.splice(0).sort((x, y) => x - y),
         plain: (list) => list.sort(),
         later: async (list) => list.toSorted((x, y) => x - y),
       },
     });`,
    "sorts.ts",
  );
  const { groups, discarded } = await run("--game", game, "--seeds", "30", "--keep-going");
  expect(groups[0]).toMatchObject({
    blame: { engine: "plain" },
    exhibit: { case: { setup: expect.arrayContaining([2, 10]) } },
  });
  expect(discarded).toBeGreaterThan(0);
});

test("legal moves are played and compared, and the case is a plain script", async () => {
  const nim = (most: (pile: number) => number) => ({
    start: (pile) => ({ pile }),
    step: (state, take) => void Object.assign(state, { pile: state.pile - take }),
    moves: ({ pile }) => [1, 2, 3].filter((take) => take <= most(pile)),
  });
  const engines = { right: nim((pile) => pile), wrong: nim((pile) => (pile === 3 ? 2 : pile)) };
  const { groups } = await runHere({ game: { engines, generate: () => ({ setup: 6 }) }, out: false });
  const { setup, script } = groups[0].exhibit.case;
  expect(script.reduce((pile, take) => pile - take, setup)).toBe(3);
  expect(groups[0].title).toContain("move (a line too few)");
});

test.each([
  [
    "shwo",
    'engines: { x: { start() {}, step() {}, shwo() {} }, y: "true" }',
    /engines\.x: "shwo" is no member; did you mean "show"/,
  ],
  ["a misspelt hook", "normalise: (frame) => frame", /did you mean "normalize"/],
  ["steps", "generate: () => ({ setup: {}, steps: [] })", /no "script", only "setup" and "steps"/],
  ["Math.random", "generate: () => ({ setup: Math.random(), script: [] })", /not deterministic/],
  ["NaN", "generate: () => ({ setup: {}, script: [[NaN]] })", /script\[0\]\[0\] is NaN/],
])("the mistake %s is named", async (_, members, message) => {
  expect(await run(...calculator([], members))).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
});

describe("the library", () => {
  const game = gameWith(["wrong-mul"]);

  test("assertAgree passes, or fails with the shrunk case, the diff and how to replay it", async () => {
    expect(await assertAgree(gameWith([]), { seeds: 500 })).toMatchObject({ compared: 500 });
    await expect(assertAgree(game)).rejects.toThrow(/> \["mul",7\].*-result: 7\n.*\+result: 8.*Replay in a test/s);
    await expect(assertAgree(game, { seed: 5 })).rejects.toThrow('did you mean "seeds"');
  });

  test("assertAgree works in node:test, and writes no folder", async () => {
    const file = moduleWith(
      `import test from "node:test";
       import { assertAgree } from "diffrig";
       import { gameWith } from ${JSON.stringify(join(FIXTURES, "calculator.js"))};
       test("sound", () => assertAgree(gameWith([])));
       test("unsound", () => assertAgree(gameWith(["wrong-add"])));`,
    );
    const cwd = join(file, "..");
    const { stdout } = await execa("node", ["--test-reporter=tap", file], { cwd, reject: false });
    expect(stdout).toMatch(/^ok 1 - sound.*^not ok 2 - unsound/ms);
    expect(existsSync(join(cwd, "diffrig-out"))).toBe(false);
  });

  test("replays, shrinks and merges", async () => {
    const failing = {
      setup: { start: 3 },
      script: [
        ["add", 1],
        ["mul", 7],
      ],
    };
    expect(await replay({ game, case: failing })).toMatchObject({ exitCode: 1, failure: { index: 2 } });
    expect((await shrink({ game, case: failing, out: false })).case).toMatchObject({
      setup: { start: 0 },
      script: [["mul", 7]],
    });
    const shards = [folder(), folder()];
    for (const [i, out] of shards.entries())
      await runHere({ game, seeds: 40, keepGoing: true, shard: `${i + 1}/2`, out });
    expect(await merge({ game, shards, out: folder() })).toMatchObject({ compared: 40, exitCode: 1 });
  });

  test("tells of its progress, and an aborted run is not green", async () => {
    const stop = new AbortController();
    const onProgress = ({ type }) => type === "compared" && stop.abort();
    const result = await runHere({ game: gameWith([]), time: "10m", out: false, signal: stop.signal, onProgress });
    expect(result).toMatchObject({ stop: "interrupted", exitCode: 2 });
  });

  test("throws typed errors", async () => {
    const error = await runHere({ game, known: fileWith("{"), out: false }).catch((thrown) => thrown);
    expect([error instanceof RigError, error.code]).toEqual([true, "input"]);
  });
});

test("on a bad night a rare bug gets its own group, and the rest is listed as not examined or counted", async () => {
  const engine = (isWrong: boolean) => (n: number) => (!isWrong ? { n } : n === 3990 ? { n, rare: true } : { n: -1 });
  const game = {
    engines: { right: engine(false), wrong: engine(true) },
    generate: (seed: number) => ({ setup: seed }),
  };
  const { findings, groups, unexamined } = await runHere({
    game,
    seeds: 4000,
    keepGoing: true,
    shrinkTime: 0,
    out: false,
  });
  expect(groups.find(({ members }) => members.includes("3990")).count).toBe(1);
  expect(findings.length).toBeLessThan(3100);
  expect([...groups, ...unexamined].reduce((sum, { count }) => sum + count, 0)).toBe(4000);
});
