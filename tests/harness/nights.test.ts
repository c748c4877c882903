import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { adder, caseFile, diffrig, fileWith, folder, readJson, run, seedsIn, sums } from "../support/cli.js";

const PATIENTLY = { timeout: 60_000, interval: 50 };

function isRunning(pid: string) {
  try {
    return !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}

describe("a stopped run", () => {
  test.each(["SIGINT", "SIGTERM", "SIGKILL"] as const)("%s loses no finding, and the run resumes", async (signal) => {
    const out = folder();
    // Only the stopped run has an engine that waits, so that it cannot end before the signal.
    const gate = fileWith("", "gate");
    const flags = [...sums("wrong-sum", "--wait-while", gate), "--seeds", "80", "--keep-going", "--out", out];
    const stopped = diffrig("run", ...flags);
    await vi.waitFor(() => expect(readFileSync(join(out, "findings.jsonl"), "utf8")).toContain('"seed":17'), PATIENTLY);
    stopped.kill(signal);
    await stopped;
    rmSync(gate);
    expect(readJson(out, "7/case.json").script).toEqual(["add 13"]);
    if (signal === "SIGKILL") appendFileSync(join(out, "findings.jsonl"), '{"torn');
    else expect(readJson(out, "result.json")).toMatchObject({ stop: "interrupted", exitCode: 1 });

    const resumed = await run(...flags, "--resume");
    expect(resumed).toMatchObject({ compared: 80, stop: "done" });
    expect(seedsIn(resumed)).toEqual([7, 17, 27, 37, 47, 57, 67, 77]);
    // A killed run goes on from its last saved seed, which may be up to a second back.
    if (signal !== "SIGKILL") expect(resumed.stderr).not.toContain("Seed 7 ");
  });

  test.runIf(existsSync("/proc/self")).each(["SIGINT", "SIGKILL"] as const)(
    "no hung engine outlives %s",
    async (signal) => {
      const pids = fileWith("", "pids");
      const rig = diffrig(
        "run",
        ...sums(),
        "--b",
        `sh -c "${adder("sleep", "--pids", pids)}; :"`,
        "--timeout",
        "10m",
        "--out",
        folder(),
      );
      await vi.waitFor(() => expect(readFileSync(pids, "utf8")).toContain("\n"), PATIENTLY);
      const [pid] = readFileSync(pids, "utf8").split("\n");
      expect(isRunning(pid)).toBe(true);
      rig.kill(signal);
      await vi.waitFor(() => expect(isRunning(pid)).toBe(false), PATIENTLY);
    },
  );

  test("is not resumed with other options", async () => {
    const { out } = await run(...sums(), "--seeds", "5");
    expect(await run(...sums(), "--seeds", "6", "--resume", "--out", out)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("another run: seeds"),
    });
  });
});

test("the first finding is the lowest seed, whatever the number of jobs", async () => {
  expect(seedsIn(await run(...sums("wrong-sum", "wrong-last"), "--seeds", "200", "--jobs", "3"))).toEqual([7]);
});

test("--time ends a run, and --nightly takes the date's seeds", async () => {
  const { stop, exitCode, plan } = await run(...sums(), "--time", "300ms", "--nightly", "2031-02-03");
  expect([stop, exitCode, plan.seeds.first]).toEqual(["time", 0, 203102030000001]);
});

test("comparing no case is not a pass", async () => {
  expect(await run(...sums(), "--seeds", "1", "--shard", "2/2")).toMatchObject({ compared: 0, exitCode: 2 });
});

describe("the canary", () => {
  test("is a corrupted frame for a foreign engine", async () => {
    expect(await run(...sums(), "--seeds", "3", "--canary")).toMatchObject({
      exitCode: 0,
      findings: [],
      canary: { kind: "corrupted frame", reported: true },
    });
  });

  test("fails a night whose comparison is blind", async () => {
    const blind = fileWith(
      'export default { generate: () => ({ setup: { start: 0 }, script: [] }), normalize: () => "" };',
      "blind.mjs",
    );
    expect(await run(...sums(), "--game", blind, "--seeds", "3", "--canary")).toMatchObject({
      exitCode: 2,
      canary: { reported: false },
    });
  });
});

describe("shards", () => {
  const night = (...args: string[]) =>
    run(...sums("wrong-sum", "wrong-last"), "--seeds", "30", "--keep-going", ...args);
  const merge = (...shards) =>
    diffrig("merge", ...shards.map(({ out }) => out), ...sums().slice(0, 2), "--json", "--out", folder());
  const gist = ({ compared, findings, groups }) => ({
    compared,
    findings: findings.map((finding) => [finding.seed, finding.verdict, readJson(finding.case)]),
    groups: groups.map(({ title, members }) => [title, members]),
  });

  test("merge into the findings of one run, unless one is missing, repeated or of another run", async () => {
    const [one, two, three] = [
      await night("--shard", "1/3"),
      await night("--shard", "2/3"),
      await night("--shard", "3/3"),
    ];
    const merged = await merge(three, one, two);
    expect(merged.exitCode).toBe(1);
    expect(gist(JSON.parse(merged.stdout))).toEqual(gist(await night()));

    const other = await night("--shard", "3/3", "--b", adder());
    for (const [shards, message] of [
      [[one, three], "missing: shard 2/3"],
      [[one, two, two, three], "2/3 is repeated"],
      [[one, two, other], "not shards of one run: engine b"],
    ]) {
      expect(await merge(...shards)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
    }
  });
});

test("a kept finding runs first, and fails even when both engines are wrong alike", async () => {
  const regressions = folder();
  const keep = [
    "keep",
    caseFile(["add 13"]),
    "--right",
    "a",
    "--name",
    "thirteen-adds",
    "--regressions",
    regressions,
    ...sums("wrong-sum"),
  ];
  await diffrig(...keep);
  expect(readJson(regressions, "thirteen-adds.json").expect).toEqual({ frames: ["sum 0", "sum 13\nlast 13"] });
  expect((await diffrig(...keep)).stderr).toContain("exists already");
  expect(await run(...sums(), "--seeds", "1", "--regressions", regressions)).toMatchObject({
    exitCode: 0,
    regressions: 1,
  });
  const wrongAlike = await run(...sums("wrong-sum"), "--a", adder("wrong-sum"), "--regressions", regressions);
  expect(wrongAlike).toMatchObject({ exitCode: 1, compared: 0, findings: [{ seed: null, verdict: "regressed" }] });
});
