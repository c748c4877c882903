// Each of these must not end green.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import {
  caseFile,
  DIFFRIG,
  diffrig,
  FIXTURES,
  fileWith,
  folder,
  PATIENTLY,
  readJson,
  run,
  sums,
} from "../../support/cli.js";

const refused = (text: string) => ({ exitCode: 2, stderr: expect.stringContaining(text) });

test.each(["| head -1", "> /dev/full"])(
  "a run with findings whose output is lost, %s",
  { tags: "slow" },
  async (redirect) => {
    const out = folder();
    const flags = [...sums("wrong-sum"), "--seeds", "60", "--keep-going", "--out", out];
    const { exitCode } = await execa(
      "bash",
      ["-c", `set -o pipefail; "$@" ${redirect}`, "-", "node", DIFFRIG, "run", ...flags],
      { reject: false },
    );
    expect([exitCode, readJson(out, "result.json").findings.length]).toEqual([1, 6]);
  },
);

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
