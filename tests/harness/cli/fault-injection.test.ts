import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { Random } from "../../../harness/core/random.js";
import { DIFFRIG, FIXTURES, folder, readJson, run, seedsIn, sums } from "../../support/cli.js";

const NIGHT = [...sums("wrong-sum"), "--seeds", "6..7", "--keep-going", "--shrink-time", "0"];

// A seeded few of the calls fail, since each try starts the rig twice. run/journal.test.ts fails every write in turn.
test.each([
  ["error", 4, "spawn"],
  ["SIGTERM", 18, "spawn,writeFileSync,appendFileSync"],
  ["SIGKILL", 18, "spawn,writeFileSync,appendFileSync"],
])("with %s at a call, a run is never green and loses no finding", { tags: "slow" }, async (kind, most, names) => {
  const random = new Random(1, kind);
  let tried = 0;
  for (let call = 1; ; call += random.int(1, most), tried++) {
    const [out, failed] = [folder(), join(folder(), "failed")];
    const env = {
      NODE_OPTIONS: `-r ${join(FIXTURES, "failing-calls.cjs")}`,
      FAIL: `${kind} ${call} ${names}`,
      FAILED: failed,
    };
    const { exitCode, stderr } = await execa("node", [DIFFRIG, "run", ...NIGHT, "--out", out], { env, reject: false });
    if (!existsSync(failed)) break;
    expect(exitCode, `call ${call}`).not.toBe(0);
    expect(stderr, `call ${call}`).not.toMatch(/^\s+at /m);
    const result = existsSync(join(out, "result.json")) ? readJson(out, "result.json") : undefined;
    expect(result?.exitCode, `call ${call}`).not.toBe(0);
    if (result?.findings.length === 1 || !existsSync(join(out, "run.json"))) continue;
    expect(seedsIn(await run(...NIGHT, "--out", out, "--resume")), `call ${call}`).toEqual([7]);
  }
  expect(tried).toBeGreaterThan(2);
});
