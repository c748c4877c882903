import { expect, test } from "vitest";
import { adder, diffrig, folder, readJson, run, sums } from "../support/cli.js";

test.each([
  ["wrong-sum", "diverge", /differ in: sum/],
  ["mid-line", "crash", /engine-b exited with code 3 in mid-line/],
  ["wrong-id", "crash", /wrong id/],
  ["short", "crash", /wrong number of frames/],
  ["flood-out", "crash", /more than the limit: 1048576 bytes/],
  ["flood-err", "hang", /no answer in time/],
  ["flaky", "flaky", /not in every run/],
  ["refuse", "diverge", /judge the setup differently/],
])("an engine with the fault %s is a %s, shrunk to its one line", async (fault, verdict, message) => {
  const { findings, exitCode, compared } = await run(
    ...sums(fault),
    "--seeds",
    "8",
    "--max-reply",
    "1",
    "--timeout",
    "3s",
    "--shrink-time",
    "60s",
  );
  expect(findings).toMatchObject([{ seed: 7, verdict, message: expect.stringMatching(message) }]);
  expect(readJson(findings[0].case).script).toEqual(["add 13"]);
  expect([exitCode, compared]).toEqual([1, 7]);
});

test("an engine that sleeps behind a shell wrapper is a hang", async () => {
  const { findings } = await run(
    ...sums(),
    "--b",
    `sh -c "${adder("sleep")}; echo done"`,
    "--seeds",
    "8",
    "--timeout",
    "3s",
    "--shrink-time",
    "0",
  );
  expect(findings).toMatchObject([{ seed: 7, verdict: "hang" }]);
});

test("a banner is a crash on the first seed", async () => {
  const { findings } = await run(...sums("banner"), "--seeds", "3");
  expect(findings).toMatchObject([{ seed: 1, verdict: "crash", message: expect.stringContaining("Adder 1.0 ready") }]);
});

test("a crash is told with its seed and the end of standard error", async () => {
  const { stdout } = await diffrig("run", ...sums("mid-line"), "--seeds", "8", "--out", folder());
  expect(stdout).toMatch(/Seed 7 crashes an engine \(6 seeds agreed\).*out of cheese/s);
});

test("the seeds after a crash are compared in a new process", async () => {
  const { findings, compared } = await run(...sums("mid-line"), "--seeds", "20", "--keep-going", "--shrink-time", "0");
  expect([findings.map(({ seed }) => seed), compared]).toEqual([[7, 17], 20]);
});

test("two crashes are no agreement", async () => {
  expect((await run(...sums("mid-line"), "--a", adder("mid-line"), "--seeds", "7..7")).findings).toMatchObject([
    { verdict: "crash" },
  ]);
});

test("two refusals of a generated setup are an invalid case", async () => {
  expect((await run(...sums("refuse"), "--a", adder("refuse"), "--seeds", "8")).findings).toMatchObject([
    { seed: 7, verdict: "invalid case" },
  ]);
});

test("leaked state is shrunk to the case that leaks and the one that shows it, and replays", async () => {
  const { findings } = await run(...sums("leak"), "--seeds", "9", "--shrink-time", "60s");
  expect(findings).toMatchObject([{ seed: 8, verdict: "leaked state" }]);
  expect(readJson(findings[0].case)).toMatchObject({ before: [{ script: ["add 13"] }], script: ["add 4"] });
  expect((await diffrig("replay", findings[0].case, ...sums("leak"))).stdout).toContain("shows leaked state");
});

test("a command that cannot start is no finding: the rig could not do its job", async () => {
  const { exitCode, stderr } = await run(...sums(), "--b", "no-such-engine batch", "--seeds", "3");
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/^diffrig: cannot start the engine "no-such-engine batch".*not found/);
});

test("a command with no batch mode is started for each case", async () => {
  const { findings } = await run(...sums("wrong-sum", "--once", "{setup}"), "--seeds", "6..8", "--shrink-time", "60s");
  expect(findings).toMatchObject([{ seed: 7, verdict: "diverge" }]);
  expect(readJson(findings[0].case).script).toEqual(["add 13"]);
});
