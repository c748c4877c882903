import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { keepCase } from "../../../harness/run/filing.js";
import { assertAgree, merge, RigError, replay, run as runHere, shrink } from "../../../spellgrid/index.js";
import { caseFile, DIFFRIG, FIXTURES, fileWith, folder, moduleWith, readJson, run } from "../../support/cli.js";
import { runOf, sumsGame } from "../../support/games.js";
import { gameWith } from "../fixtures/calculator.js";

test("setup, steps and arguments shrink with no passes, and each bug is one group, under the engines' own names", async () => {
  const { groups, plan } = await runOf(gameWith(["wrong-mul", "wrong-sub"]), { seeds: 100, keepGoing: true });
  expect(groups.map(({ exhibit: { case: shrunk } }) => JSON.stringify([shrunk.setup, shrunk.script])).sort()).toEqual([
    '[{"start":1},[["mul",7]]]',
    '[{"start":1},[["sub",7]]]',
  ]);
  expect([plan.engines.a.name, plan.engines.b.name]).toEqual(["old", "new"]);
});

test("a TypeScript game with three pure and async engines names the one that stands alone, and counts discards", {
  tags: "slow",
}, async () => {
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

test.each([
  [
    "shwo",
    { engines: { x: { start() {}, step() {}, shwo() {} }, y: "true" } },
    /engines\.x: "shwo" is no member; did you mean "show"/,
  ],
  ["a misspelt hook", { normalise: (frame) => frame }, /did you mean "normalize"/],
  ["steps", { generate: () => ({ setup: {}, steps: [] }) }, /no "script", only "setup" and "steps"/],
  ["Math.random", { generate: () => ({ setup: Math.random(), script: [] }) }, /not deterministic/],
  ["a function", { generate: () => ({ setup: {}, script: [[Math.max]] }) }, /script\[0\]\[0\] is a function/],
  ["an empty tolerance", { tolerance: {} }, /tolerance: needs "relative" or "absolute"/],
  ["a tolerance in percent", { tolerance: { relative: 5 } }, /"relative" must be at least 0 and less than 1/],
  ["an endless tolerance", { tolerance: { absolute: 1 / 0 } }, /"absolute" must be a finite number/],
  ["another name for a tolerance", { tolerance: { relative: 0, atol: 1 } }, /"atol" is no member/],
  ["a rule with no test", { known: [{ reason: "r" }] }, /known\[0\]: "when" must be a function/],
  ["a pipeline as a program", { engines: { a: { program: "sort | uniq" } } }, /engines.a: "program" has "\|"/],
  ["arguments beside a program", { engines: { a: { program: "sort", args: [] } } }, /"args" is no member/],
])("the mistake %s is named", async (_, members, message) => {
  await expect(runOf({ ...gameWith([]), ...members })).rejects.toThrow(message);
});

describe("a run is not green", () => {
  const refusing = sumsGame(["refuse"]).engines.b;
  const allRefused = {
    engines: { a: refusing, b: refusing },
    generate: () => ({ setup: {}, script: [], invalid: true }),
  };

  test.each([
    ["if both engines refuse every case, as they may", allRefused, { seeds: 20 }, "nothing of substance"],
    ["on fewer seeds than minSeeds", {}, { seeds: 3, minSeeds: 4 }, "--min-seeds is 4"],
    ["on a shard that has no seed", {}, { seeds: 1, shard: "2/2" }, "no case was compared"],
  ])("%s", async (_, members, options, trouble) => {
    expect(await runOf(sumsGame([], members), options)).toMatchObject({
      exitCode: 2,
      trouble: expect.stringContaining(trouble),
    });
  });

  test("if its regression cases are of a game whose nameless module was renamed", async () => {
    const regressions = folder();
    fileWith({ format: 1, setup: { start: 0 }, script: [], origin: { game: "old-name" } }, "kept.json", regressions);
    await expect(runOf(sumsGame([], { name: undefined }), { regressions })).rejects.toThrow('is "old-name"');
  });
});

test("the built-in game's regression cases are skipped in a run of another", async () => {
  const regressions = folder();
  fileWith({ format: 1, setup: {}, script: ["end"], origin: { game: "spellgrid" } }, "kept.json", regressions);
  const result = await runOf(sumsGame(), { seeds: 1, regressions });
  expect(result).toMatchObject({ exitCode: 0, regressions: 0, regressionsSkipped: 1 });
});

test("a kept finding runs first, and fails even when both engines are wrong alike", async () => {
  const regressions = folder();
  const keep = () =>
    keepCase(caseFile(["add 13"]), { game: sumsGame(["wrong-sum"]), right: "a", name: "thirteen", regressions });
  expect(readJson((await keep()).file).expect.frames[1]).toContain("state.sum: 13");
  await expect(keep()).rejects.toThrow("exists already");
  expect(await runOf(sumsGame(), { seeds: 1, regressions })).toMatchObject({ exitCode: 0, regressions: 1 });
  const wrong = sumsGame(["wrong-sum"]).engines.b;
  const wrongAlike = await runOf(sumsGame([], { engines: { a: wrong, b: wrong } }), { regressions });
  expect(wrongAlike).toMatchObject({ exitCode: 1, compared: 0, findings: [{ seed: null, verdict: "regressed" }] });
});

describe("the library", () => {
  const game = gameWith(["wrong-mul"]);

  test("assertAgree passes, or fails with the shrunk case, the diff and how to replay it", async () => {
    expect(await assertAgree(gameWith([]), { seeds: 500 })).toMatchObject({ compared: 500 });
    await expect(assertAgree(game)).rejects.toThrow(/> \["mul",7\].*-result: 7\n.*\+result: 8.*Replay in a test/s);
  });

  test.each([
    [{ seed: 5 }, 'did you mean "seeds"'],
    [{ numRuns: 10_000 }, '"numRuns" is no option'],
    [{ case: 7 }, '"case" is no option'],
    [{ invariants: [] }, '"invariants" belongs to a game'],
    [{ signal: new AbortController() }, '"signal" must be of the type AbortSignal'],
    [{ game: "other.js" }, '"game" is no option'],
    [{ only: "heal" }, '"only" must be of the type list, not string'],
  ])("assertAgree refuses the options %j, which would do nothing", async (options, cause) => {
    await expect(assertAgree(gameWith([]), options)).rejects.toThrow(cause);
  });

  test("a call is refused with an undefined game, without its case, or with an option that only shards can use", async () => {
    await expect(runHere({ game: undefined })).rejects.toThrow('"game" is undefined');
    await expect(replay({ game })).rejects.toThrow('"case" is needed');
    await expect(merge({ game, shards: [], canary: true })).rejects.toThrow('"canary" is no option');
  });

  test("a merge reads minSeeds as a run does", async () => {
    const sound = { game: gameWith([]) };
    const { out } = await runOf(sound.game, { seeds: 10 });
    const exitWith = async (minSeeds) => (await merge({ ...sound, shards: [out], out: folder(), minSeeds })).exitCode;
    expect([await exitWith("10"), await exitWith("10k")]).toEqual([0, 2]);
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

  test("throws typed errors", async () => {
    const error = await runHere({ game, known: fileWith("{"), out: false }).catch((thrown) => thrown);
    expect([error instanceof RigError, error.code]).toEqual([true, "input"]);
  });
});

test("on a bad night a rare bug gets its own group, and the rest is listed as not examined or counted", {
  tags: "slow",
}, async () => {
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

test("a list of 100,000 draws is found and shrunk in a heap of 300 MB", { tags: "slow" }, async () => {
  const game = fileWith(
    `export default {
       generate: (_, { random }) => ({ setup: random.several(0, 200_000, () => random.int(0, 99)) }),
       engines: { a: (list) => list.length, b: (list) => list.length + Number(list.includes(77)) },
     };`,
    "game.mjs",
  );
  const out = folder();
  await execa("node", ["--max-old-space-size=300", DIFFRIG, "run", "--game", game, "--seeds", "5..5", "--out", out], {
    reject: false,
  });
  expect(readJson(out, "5/original.json").setup.length).toBeGreaterThan(100_000);
  expect(readJson(out, "5/case.json").setup).toEqual([77]);
});
