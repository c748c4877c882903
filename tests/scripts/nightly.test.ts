import { cpSync, mkdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { fileWith, folder, ROOT, readJson, sums } from "../support/cli.js";

const nightly = (cwd: string, env: object, ...args: string[]) =>
  execa(join(ROOT, "scripts/nightly.sh"), args, {
    cwd,
    env: { DIFFRIG_OUT: "night", DIFFRIG_DATE: "2030-01-02", ...env },
    reject: false,
  });

test("a night as the workflow runs it: shards, each with a planted canary, then the merge", async () => {
  const cwd = folder();
  const summary = fileWith("", "summary.md");
  for (const shard of ["1/2", "2/2"])
    expect((await nightly(cwd, {}, "shard", shard, "--seeds", "20", "--shrink-time", "0")).exitCode).toBe(0);
  expect((await nightly(cwd, { GITHUB_STEP_SUMMARY: summary }, "merge")).exitCode).toBe(0);
  expect(readJson(cwd, "night/report/result.json")).toMatchObject({
    compared: 20,
    canary: { kind: "planted bug stale-token-position", reported: true },
  });
  expect(readFileSync(summary, "utf8")).toContain("20 seeds agreed");
});

test("nights from cron fail on a finding, and take the night before as their baseline", async () => {
  const cwd = folder();
  const [, game, ...engines] = sums("wrong-sum");
  for (const baseline of [undefined, "old"]) {
    expect((await nightly(cwd, { DIFFRIG_GAME: game }, "all", "2", "--seeds", "10", ...engines)).exitCode).toBe(1);
    expect(readJson(cwd, "night/report/result.json").groups.map((group) => group.baseline)).toEqual([baseline]);
  }
});

test("a missing shard fails the night", async () => {
  const cwd = folder();
  const [, game, ...engines] = sums();
  await nightly(cwd, { DIFFRIG_GAME: game }, "shard", "1/2", "--seeds", "4", ...engines);
  expect(await nightly(cwd, { DIFFRIG_GAME: game }, "merge")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("missing: shard 2/2"),
  });
});

test("a second merge of one night leaves a new group new, and yesterday's shards are refused", async () => {
  const cwd = folder();
  const night = (date: string, ...faults: string[]) => {
    const [, game, ...engines] = sums(...faults);
    return nightly(cwd, { DIFFRIG_GAME: game, DIFFRIG_DATE: date }, "all", "1", "--seeds", "10", ...engines);
  };
  await night("2030-01-01");
  await night("2030-01-02", "wrong-sum");
  const env = { DIFFRIG_GAME: sums()[1] };
  expect((await nightly(cwd, env, "merge")).exitCode).toBe(1);
  expect(readJson(cwd, "night/report/result.json").groups).toMatchObject([{ baseline: "new" }]);
  expect(await nightly(cwd, { ...env, DIFFRIG_DATE: "2030-01-03" }, "merge")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("not of the night of 2030-01-03"),
  });
});

test.each(["missing", "stale", "broken"])("a night with %s built files is no finding and not green", async (kind) => {
  const root = folder();
  for (const dir of [
    "scripts",
    "harness",
    "generators",
    "spellgrid",
    "dist/bin",
    ...["a", "b"].flatMap((side) => [`engine-${side}/src`, `engine-${side}/dist`]),
  ])
    mkdirSync(join(root, dir), { recursive: true });
  cpSync(join(ROOT, "scripts/nightly.sh"), join(root, "scripts/nightly.sh"));
  fileWith({ scripts: { build: "exit 1" } }, "package.json", root);
  for (const built of kind === "missing"
    ? []
    : ["dist/bin/diffrig.js", "engine-a/dist/cli.bundle.mjs", "engine-b/dist/cli.bundle.mjs"]) {
    const file = fileWith(kind === "broken" ? "throw 1" : "", built, root);
    if (kind === "stale") utimesSync(file, 0, 0);
  }
  const { exitCode, stderr } = await execa(join(root, "scripts/nightly.sh"), ["shard", "1/1"], {
    cwd: root,
    reject: false,
  });
  expect([exitCode, stderr]).toEqual([
    2,
    expect.stringMatching(kind === "broken" ? /wrote no result/ : /missing or older/),
  ]);
});

test("a signal reaches the shards, which write their reports", async () => {
  const cwd = folder();
  const [, game, ...engines] = sums();
  const night = nightly(cwd, { DIFFRIG_GAME: game }, "all", "2", ...engines);
  const progress = (shard: number) => readJson(cwd, `night/shards/${shard}/run.json`);
  await vi.waitFor(() => expect([1, 2].map((shard) => progress(shard).compared > 0)).toEqual([true, true]), {
    timeout: 60_000,
  });
  night.kill("SIGTERM");
  expect((await night).exitCode).toBe(2);
  expect([1, 2].map((shard) => progress(shard).stop)).toEqual(["interrupted", "interrupted"]);
});
