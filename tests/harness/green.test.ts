// Each of these must not end green.
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test, vi } from "vitest";
import {
  adder,
  caseFile,
  DIFFRIG,
  diffrig,
  FIXTURES,
  fileWith,
  folder,
  readJson,
  run,
  sums,
  sumsWith,
} from "../support/cli.js";

const PATIENTLY = { timeout: 60_000, interval: 50 };
const refused = (text: string) => ({ exitCode: 2, stderr: expect.stringContaining(text) });

test.each(["| head -1", "> /dev/full"])("a run with findings whose output is lost, %s", async (redirect) => {
  const out = folder();
  const flags = [...sums("wrong-sum"), "--seeds", "60", "--keep-going", "--out", out];
  const { exitCode } = await execa(
    "bash",
    ["-c", `set -o pipefail; "$@" ${redirect}`, "-", "node", DIFFRIG, "run", ...flags],
    { reject: false },
  );
  expect([exitCode, readJson(out, "result.json").findings.length]).toEqual([1, 6]);
});

test("regression cases of a game whose nameless module was renamed", async () => {
  const regressions = folder();
  fileWith({ format: 1, setup: { start: 0 }, script: [], origin: { game: "old-name" } }, "kept.json", regressions);
  expect(await run(...sums(), "--seeds", "1", "--regressions", regressions)).toMatchObject(refused('is "old-name"'));
});

test("a run in which both engines refuse every case, as they may", async () => {
  const game = sumsWith("generate: (seed) => ({ ...game.generate(seed), invalid: true })");
  expect(await run(...sums("refuse-all"), ...game, "--a", adder("refuse-all"), "--seeds", "20")).toMatchObject(
    refused("nothing of substance"),
  );
});

test("a run of fewer seeds than --min-seeds", async () => {
  expect(await run(...sums(), "--seeds", "3", "--min-seeds", "4")).toMatchObject(refused("--min-seeds is 4"));
});

test("a run whose time is up during the canary", async () => {
  expect(await run(...sums(), "--nightly", "--time", "1ms", "--canary")).toMatchObject(refused("time ran out"));
});

test.each([
  ["--known", "missing.json"],
  ["--seeds", "many"],
])("the last run's reports, after a run with bad input in %s", async (...bad) => {
  const { out } = await run(...sums(), "--seeds", "3");
  expect((await run(...sums(), "--out", out, ...bad)).exitCode).toBe(2);
  expect(["result.json", "junit.xml", "run.json"].map((file) => existsSync(join(out, file)))).toEqual([
    false,
    false,
    true,
  ]);
});

test("a second run in a folder that is in use, while the first outlives a hangup", async () => {
  const out = folder();
  const first = diffrig("run", ...sums(), "--time", "10m", "--out", out);
  const compared = () => readJson(out, "run.json").compared;
  await vi.waitFor(() => expect(compared()).toBeGreaterThan(0), PATIENTLY);
  first.kill("SIGHUP");
  expect(await run(...sums(), "--seeds", "3", "--out", out)).toMatchObject(refused("in use by another run"));
  const before = compared();
  await vi.waitFor(() => expect(compared()).toBeGreaterThan(before), PATIENTLY);
  expect(readJson(out, "run.json").stop).toBe("running");
  first.kill("SIGTERM");
  await first;
});

test("a resumed run whose engine changed in a file that it imports", async () => {
  const dir = folder();
  const part = fileWith("", "part.mjs", dir);
  const entry = fileWith(
    `import "./part.mjs";\nimport ${JSON.stringify(join(FIXTURES, "adder.js"))};`,
    "entry.mjs",
    dir,
  );
  const flags = [...sums(), "--b", `node ${entry}`, "--seeds", "3", "--out", folder()];
  expect((await run(...flags)).exitCode).toBe(0);
  writeFileSync(part, "// changed");
  expect(await run(...flags, "--resume")).toMatchObject(refused("another run: engine b"));
});

test("a divergence that only the related case of a relation shows", async () => {
  const relation =
    'relations: [{ name: "longer", check: async ({ case: own }, rerun) => void (await rerun({ ...own, script: ["add 13"] })) }]';
  const { findings } = await run(...sums("wrong-sum"), ...sumsWith(relation), "--seeds", "1", "--relations", "1");
  expect(findings).toMatchObject([{ seed: 1, verdict: "diverge" }]);
});

describe("a merge", () => {
  const shards = () =>
    Promise.all(
      ["1/2", "2/2"].map(
        async (shard) => (await run(...sums("wrong-sum"), "--seeds", "8", "--keep-going", "--shard", shard)).out,
      ),
    );
  const merge = (folders: string[], out = folder()) =>
    diffrig("merge", ...folders, ...sums().slice(0, 2), "--out", out);

  test("of a shard whose findings were emptied", async () => {
    const folders = await shards();
    writeFileSync(join(folders[0], "findings.jsonl"), "");
    expect(await merge(folders)).toMatchObject(refused("holds 0 of the run's 1 findings"));
  });

  test("into a link to a shard", async () => {
    const [folders, link] = [await shards(), join(folder(), "link")];
    symlinkSync(folders[0], link);
    expect(await merge(folders, link)).toMatchObject(refused("is one of the shards"));
    expect(readFileSync(join(folders[0], "findings.jsonl"), "utf8")).toContain('"seed":7');
  });
});

test("a replay of a list of seeds of which one fails", async () => {
  const { exitCode, stdout } = await diffrig(
    "replay",
    "6,7",
    caseFile(["add 1"]),
    ...sums("wrong-sum"),
    "--frames",
    "--no-relations",
  );
  expect([exitCode, stdout.match(/the engines agree|diverges/g)]).toEqual([
    1,
    ["the engines agree", "diverges", "the engines agree"],
  ]);
  expect(stdout).toContain("command 5, both engines:");
});
