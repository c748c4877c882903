// Pins, ages and --since, on a stack whose bugs are commits.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { filesDefining } from "../../../harness/engines/function-files.js";
import { fileAsKnown, renewPins } from "../../../harness/run/pinning.js";
import { diffrig, fileWith, folder, readJson, run, sums } from "../../support/cli.js";
import { runOf, sumsGame } from "../../support/games.js";
import { Repo } from "../../support/repo.js";

const GAME = `import { twice } from "../src/twice.mjs";
  export default { generate: (seed) => seed, engines: { right: (n) => 2 * n, mine: twice } };`;
/** An engine that is one too high wherever the test holds. All such bugs look alike. */
const wrongIf = (test: string) => ({ "src/twice.mjs": `export const twice = (n) => 2 * n + Number(${test});` });
const ages = ({ findings }) => findings.map(({ seed, age, known }) => [seed, age, known !== undefined]);

describe("a later commit of a bug that looks like the filed one", () => {
  const repo = new Repo({ "test/game.mjs": GAME, ...wrongIf("n > 5 && n < 20") });
  const [game, known, first] = [repo.at("test/game.mjs"), join(folder(), "known.json"), repo.git("rev-parse", "HEAD")];
  const options = { seeds: [7, 8, 30], keepGoing: true };
  let filedRun: string;

  beforeAll(async () => {
    filedRun = (await runOf(game, { seeds: "6..7", keepGoing: true })).out;
    await fileAsKnown(["1"], { from: filedRun, known, reason: "too high" });
    repo.commit(wrongIf("(n > 5 && n < 20) + (n === 30 || n === 8)"));
  });

  test("is not excused by the witness, until the pin is renewed", async () => {
    const own = fileWith(readFileSync(known, "utf8"), "renewed.json", join(known, ".."));
    const result = await runOf(game, { ...options, known: own });
    expect(ages(result)).toEqual([
      [7, "old", true],
      [8, "changed", false],
      [30, "new", false],
    ]);
    await renewPins({ from: result.out, known: own });
    expect(ages(await runOf(game, { seeds: [8], known: own }))).toEqual([[8, "old", true]]);
  });

  test("fails --since, which names the engine and shows a case that is not the old bug's", async () => {
    const flags = ["--game", game, "--seeds", "7,8", "--since", "HEAD~1", "--out", folder()];
    const { stdout, exitCode } = await diffrig("run", ...flags);
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining("Changed since HEAD~1")]);
    expect(stdout).toMatch(/the answer of mine has moved[\s\S]*1 finding old at HEAD~1/);
    expect(readJson(flags.at(-1), "8/case.json").setup).not.toBe(6);
  });

  test("passes --since on the seeds that show only the old bug", async () => {
    expect(await runOf(game, { seeds: [1, 6, 7], since: first })).toMatchObject({
      exitCode: 0,
      groups: [{ age: "old" }],
    });
  });

  test("is apart from the old bug against a baseline", { tags: "slow" }, async () => {
    const { groups } = await runOf(game, { seeds: [7, 30], keepGoing: true, baseline: filedRun });
    expect(groups).toMatchObject([
      { members: ["30"], baseline: "new", blame: { engine: "mine" } },
      { members: ["7"], baseline: "old", id: readJson(filedRun, "result.json").groups[0].id },
    ]);
  });

  test("leaves every finding unproved in a clone that lacks the pinned commit", async () => {
    const clone = folder();
    repo.git("clone", "--depth=1", `file://${repo.dir}`, clone);
    expect(await runOf(join(clone, "test/game.mjs"), { seeds: [7], known })).toMatchObject({
      exitCode: 1,
      known: [{ lapsed: expect.stringContaining("shallow clone") }],
    });
  });
});

test("a crash is old only if the steps before it gave the same frames", { tags: "slow" }, async () => {
  const engine = (step: string) => ({
    "game.mjs": `export default { generate: () => ({ setup: 0, script: [1, 2] }),
      engines: { a: (n) => n, b: (n) => (n === 2 ? process.exit(3) : ${step}) } };`,
  });
  const repo = new Repo(engine("n"));
  const options = { seeds: 1, since: "HEAD", minSeeds: 0 };
  repo.write(engine("n + 0"));
  expect(ages(await runOf(repo.at("game.mjs"), options))).toEqual([[1, "old", true]]);
  repo.write(engine("n + 1"));
  expect(await runOf(repo.at("game.mjs"), options)).toMatchObject({ exitCode: 1, findings: [{ age: "changed" }] });
});

test("--since is not green on a flaky finding", async () => {
  const repo = new Repo({
    "game.mjs": "let calls = 0; export default { generate: () => 1, engines: { a: () => 0, b: () => ++calls % 2 } };",
  });
  expect(await runOf(repo.at("game.mjs"), { seeds: 1, since: "HEAD" })).toMatchObject({
    exitCode: 2,
    trouble: expect.stringContaining("the case is flaky"),
  });
});

test("--since runs the command that the game had, and takes an engine outside the repository as it is", async () => {
  const [, sumsFile, , outside] = sums();
  const gameWith = (flags: string) => ({
    "game.mjs": `import sums from ${JSON.stringify(sumsFile)};
      export default { ...sums, engines: { theirs: ${JSON.stringify(outside)}, ours: "node adder.mjs ${flags}" } };`,
  });
  const repo = new Repo({ "adder.mjs": readFileSync(join(sumsFile, "../adder.js"), "utf8"), ...gameWith("") });
  repo.commit(gameWith("wrong-sum"));
  expect(await run("--game", repo.at("game.mjs"), "--seeds", "7..7", "--since", "HEAD~1")).toMatchObject({
    exitCode: 1,
    plan: { since: { outside: ["theirs"] } },
    groups: [{ age: "new", moved: ["ours"] }],
  });
});

test("--since refuses a game object, which has no history", async () => {
  await expect(runOf(sumsGame(), { since: "HEAD" })).rejects.toThrow("given as an object has no history");
});

test("a resumed game object is not green on the seeds of a closure that has changed", async () => {
  const { out } = await runOf(sumsGame(), { seeds: 8 });
  expect((await runOf(sumsGame(["wrong-sum"]), { seeds: 8, out, resume: true })).exitCode).toBe(1);
});

test("a pattern that takes for ever is named by its entry", { tags: "slow" }, async () => {
  const game = fileWith(
    'export default { generate: () => 1, engines: { a: () => 0, b: () => "a".repeat(60) } }',
    "game.mjs",
  );
  const known = fileWith([{ reason: "slow one", match: { lines: '"(a+)+b' } }]);
  const { trouble } = await runOf(game, { seeds: 1, known, timeout: "1s", time: "1500ms" });
  expect(trouble).toContain('the "match" of the known divergence "slow one" did not return');
});

test("a data file that the engine names counts as one of its files", async () => {
  const game = `import { readFileSync } from "node:fs";
    const wrong = JSON.parse(readFileSync(new URL("wrong.json", import.meta.url), "utf8"));
    export default { generate: (seed) => seed, engines: { a: () => 0, b: (n) => Number(wrong.includes(n)) } };`;
  const repo = new Repo({ "game.mjs": game, "wrong.json": [9] });
  const options = { seeds: 2, out: folder() };
  await runOf(repo.at("game.mjs"), options);
  repo.write({ "wrong.json": [1] });
  await expect(runOf(repo.at("game.mjs"), { ...options, resume: true })).rejects.toThrow("the files differ");
});

test("the files of a game object include a library that its helper was given", async () => {
  const library = fileWith("export default (n) => n;", "library.mjs");
  const engineOn = (lib) => (n) => lib.default(n);
  expect(filesDefining([engineOn({ default: (await import(library)).default })])).toContain(library);
});
