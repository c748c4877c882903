import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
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
    expect((await nightly(cwd, {}, "shard", shard, "--seeds", "20")).exitCode).toBe(0);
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
