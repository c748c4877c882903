import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import {
  adder,
  diffrig,
  fileWith,
  folder,
  lifeline,
  PATIENTLY,
  readJson,
  run,
  seedsIn,
  sums,
} from "../../support/cli.js";

describe("a stopped run", () => {
  test.each(["SIGINT", "SIGTERM", "SIGKILL"] as const)("%s loses no finding, and the run resumes", async (signal) => {
    const out = folder();
    // Only the stopped run has an engine that waits, so that it cannot end before the signal.
    const gate = fileWith("", "gate");
    const flags = [...sums("wrong-sum", "--wait-while", gate), "--seeds", "80", "--keep-going", "--out", out];
    const stopped = diffrig("run", ...flags);
    await vi.waitFor(() => expect(readFileSync(join(out, "findings.jsonl"), "utf8")).toContain('"seed":17'), PATIENTLY);
    stopped.kill(signal);
    // `timeout` sends it to the process, and again to its group.
    for (let again = 0; again < 20; again++) await new Promise(setImmediate).then(() => stopped.kill(signal));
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

  test.each(["SIGINT", "SIGKILL"] as const)("no hung engine outlives %s", async (signal) => {
    const line = await lifeline();
    const wrapped = `sh -c "${adder("sleep", "--hold", line.path)}; :"`;
    const rig = diffrig("run", ...sums(), "--b", wrapped, "--timeout", "10m", "--out", folder());
    await line.held;
    rig.kill(signal);
    await expect(line.released).resolves.toEqual([]);
  });
});
