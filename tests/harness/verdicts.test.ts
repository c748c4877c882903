import { expect, test } from "vitest";
import { adder, caseFile, diffrig, folder, readJson, run, seedsIn, sums, sumsWith } from "../support/cli.js";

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
    "1s",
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
    "1s",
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
  expect(stdout).toMatch(/Seed 7 crashes an engine.*out of cheese.*6 seeds agreed/s);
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
  // Each try takes new processes, so the cases are short.
  const short = sumsWith(
    'shrinkPasses: [], generate: (seed) => ({ setup: { start: 0 }, script: ["add 1", seed === 7 ? "add 13" : "add 4"] })',
  );
  const { findings } = await run(...sums("leak"), ...short, "--seeds", "7..8", "--shrink-time", "60s");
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

test("a shrunk crash is the same crash", async () => {
  const { findings, groups } = await run(...sums("two-crashes"), "--seeds", "7..7", "--shrink-time", "60s");
  expect(readJson(findings[0].case).script).toEqual(["add 1", "add 13"]);
  expect(groups[0].title).toContain("RangeError: after one");
});

test("two crashes with one exit code are two groups, and one with varying numbers is one", async () => {
  const { groups } = await run(
    ...sums("range-error", "type-error"),
    "--seeds",
    "19",
    "--keep-going",
    "--shrink-time",
    "0",
  );
  expect(groups.map(({ members }) => members.toSorted()).sort()).toEqual([
    ["17", "7"],
    ["19", "9"],
  ]);
});

test("a hang late in a long script is shrunk to its command", async () => {
  const script = Array.from({ length: 500 }, (_, i) => (i === 364 ? "add 13" : "add 1"));
  const flags = [...sums("sleep"), "--timeout", "1s", "--shrink-time", "60s", "--json", "--out", folder()];
  const { failure } = JSON.parse((await diffrig("shrink", caseFile(script), ...flags)).stdout);
  expect(failure).toMatchObject({ verdict: "hang", index: 1, case: { script: ["add 13"] } });
});

test("an engine that starts slower than the timeout does not hang", async () => {
  expect(await run(...sums("slow-start"), "--seeds", "3", "--timeout", "1s")).toMatchObject({
    exitCode: 0,
    compared: 3,
  });
});

test("exit code 127 in mid-run is a crash", async () => {
  expect((await run(...sums("exit-127"), "--seeds", "8", "--shrink-time", "0")).findings).toMatchObject([
    { seed: 7, verdict: "crash" },
  ]);
});

test("bytes that are not UTF-8 never agree", async () => {
  const { findings } = await run(
    ...sums("--byte", "233"),
    "--a",
    adder("--byte", "232"),
    "--seeds",
    "1",
    "--shrink-time",
    "0",
  );
  expect(findings).toMatchObject([{ verdict: "crash", message: expect.stringContaining("not UTF-8") }]);
});

test("a last reply that comes twice is noticed", async () => {
  const { exitCode, findings } = await run(...sums("last-twice"), "--seeds", "2", "--shrink-time", "0");
  expect([exitCode, findings]).toMatchObject([1, [{ message: expect.stringContaining("unasked") }]]);
});

test("requests escape the characters at which some readers split lines", async () => {
  expect((await diffrig("replay", caseFile(["add 1 \u2028\u2029"]), ...sums())).exitCode).toBe(0);
});

test.each([
  [
    "normalize",
    'normalize(frame) { if (frame.includes("<b>")) throw new Error("oops"); return frame; }',
    /normalize threw: oops \(seed 9\)/,
  ],
  [
    "invariant",
    'invariants: [{ name: "spins", check(trace) { while (trace.case.origin?.seed === 10); } }]',
    /invariant "spins" did not return.*\(seed 10\)/,
  ],
])("a %s hook that fails is named with its seed, and what was found is kept", async (_, members, message) => {
  const result = await run(
    ...sums("wrong-sum", "wrong-last"),
    ...sumsWith(members),
    "--seeds",
    "1..10",
    "--keep-going",
    "--timeout",
    "2s",
  );
  expect(result).toMatchObject({ stop: "failed", trouble: expect.stringMatching(message) });
  expect(readJson(result.out, "result.json").exitCode).not.toBe(0);
  if (_ === "normalize") expect(seedsIn(result)).toEqual([7]);
});

test("a diff leaves out what normalize removed, and shows standard error", async () => {
  const blind = sumsWith('normalize: (frame) => frame.replace(/last.*/, "")');
  const { stdout } = await diffrig(
    "run",
    ...sums("wrong-sum", "chatter"),
    ...blind,
    "--seeds",
    "7..7",
    "--out",
    folder(),
  );
  expect(stdout).toContain("carrying the one");
  expect(stdout).not.toContain("last 13");
});

test("a case that was not shrunk is not called shrunk", async () => {
  const { stdout } = await diffrig(
    "run",
    ...sums("wrong-sum"),
    "--seeds",
    "7..7",
    "--shrink-time",
    "0",
    "--out",
    folder(),
  );
  expect(stdout).toContain("Not shrunk; it has 5 commands");
});
