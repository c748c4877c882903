// Runs on engines that are processes. engines/protocol.test.ts has each fault of one engine by itself.
import { expect, test } from "vitest";
import { replay } from "../../../spellgrid/index.js";
import { adder, calculator, fileWith, readJson, seedsIn } from "../../support/cli.js";
import { runOf, sumsGame } from "../../support/games.js";

const withFault = (faults: string[], options = {}, members = {}) =>
  runOf(sumsGame([], members), { a: adder(), b: adder(...faults), seeds: 8, ...options });

test.each([
  [["wrong-sum"], "diverge", /differ in: sum/],
  [["wrong-sum", "--once", "{setup}"], "diverge", /differ in: sum/],
  [["mid-line"], "crash", /engine-b exited with code 3 in mid-line/],
  [["flaky"], "flaky", /not in every run/],
  [["refuse"], "diverge", /judge the setup differently/],
])(
  "an engine with the fault %j is a %s, shrunk to its one line",
  { tags: "slow" },
  async (faults, verdict, message) => {
    const { findings, exitCode, compared } = await withFault(faults, { seeds: "6..8" }, { shrinkPasses: [] });
    expect(findings).toMatchObject([{ seed: 7, verdict, message: expect.stringMatching(message) }]);
    expect([readJson(findings[0].case).script, exitCode, compared]).toEqual([["add 13"], 1, 2]);
  },
);

test("leaked state is shrunk to the case that leaks and the one that shows it, and both of its files replay", {
  tags: "slow",
}, async () => {
  // Each try takes new processes, so the cases are short.
  const generate = (seed) => ({ setup: { start: 0 }, script: ["add 1", seed === 7 ? "add 13" : "add 4"] });
  const { findings } = await withFault(["leak"], { seeds: "7..8" }, { shrinkPasses: [], generate });
  expect(findings).toMatchObject([{ seed: 8, verdict: "leaked state" }]);
  expect(readJson(findings[0].case)).toMatchObject({ before: [{ script: ["add 13"] }], script: ["add 4"] });
  for (const file of [findings[0].case, findings[0].original])
    expect((await replay({ game: sumsGame(), a: adder(), b: adder("leak"), case: file })).failure.verdict).toBe(
      "leaked state",
    );
});

test("a shrunk crash is the same crash", async () => {
  const { findings, groups } = await withFault(["two-crashes"], { seeds: [7] }, { shrinkPasses: [] });
  expect(readJson(findings[0].case).script).toEqual(["add 1", "add 13"]);
  expect(groups[0].title).toContain("RangeError: after one");
});

test("two crashes are two groups, and one with varying numbers is one", async () => {
  const { groups } = await runOf(sumsGame(["range-error", "type-error"]), { seeds: 19, keepGoing: true });
  expect(groups.map(({ members }) => members.toSorted().join()).sort()).toEqual(["17,7", "19,9"]);
});

test("a last reply that comes twice is noticed, by a run and by a replay of its seed", async () => {
  const { exitCode, findings } = await withFault(["last-twice"], { seeds: 2, shrinkTime: 0 });
  expect([exitCode, findings]).toMatchObject([1, [{ seed: 2, message: expect.stringContaining("unasked") }]]);
  expect((await replay({ game: sumsGame(), a: adder(), b: adder("last-twice"), case: 2 })).exitCode).toBe(1);
});

test("output after the last reply is not excused with the known failure of that reply", async () => {
  const known = fileWith([{ reason: "filed", match: { lines: "^sum" } }]);
  const result = await withFault(["last-twice", "wrong-sum"], { seeds: "6..7", shrinkTime: 0, known });
  expect([result.exitCode, result.findings.map(({ name }) => name)]).toEqual([1, ["7-after", "7"]]);
});

test.each([
  ["heap", /out of memory/],
  ["exit", /exited with code 5/],
])("a function engine's %s is a crash", async (bug, message) => {
  const [, game] = calculator([bug]);
  const { failure } = await replay({
    game,
    case: { setup: { start: 0 }, script: [["add", 7]] },
    maxMemory: 32,
    timeout: "2m",
  });
  expect(failure).toMatchObject({ verdict: "crash", message: expect.stringMatching(message) });
});

test("an endless loop in a function engine is a hang", async () => {
  // Both engines loop, so that no sound answer has to come within the timeout.
  const [, game] = calculator([], 'engines: { a: gameWith(["loop"]).engines.new, b: gameWith(["loop"]).engines.new }');
  const { failure } = await replay({ game, case: { setup: { start: 0 }, script: [["add", 7]] }, timeout: 1 });
  expect(failure.verdict).toBe("hang");
});

test("a hang is shrunk to its command", async () => {
  // An engine in this thread answers before any timer can run, unless it never does.
  const stuck = { start: () => 0, step: (_, line) => (line === "add 13" ? new Promise(() => {}) : 0) };
  const game = sumsGame([], { engines: { a: { start: () => 0, step: () => 0 }, b: stuck }, shrinkPasses: [] });
  const result = await runOf(game, { seeds: 8, timeout: 1 });
  expect([seedsIn(result), result.groups[0].exhibit]).toMatchObject([
    [7],
    { verdict: "hang", index: 1, case: { script: ["add 13"] } },
  ]);
});

test("the canary is a corrupted frame for a foreign engine, and fails a run whose comparison is blind", async () => {
  const sound = await runOf(sumsGame(), { seeds: 3, canary: true });
  expect(sound).toMatchObject({ exitCode: 0, findings: [], canary: { kind: "corrupted frame", reported: true } });
  const blind = await runOf(sumsGame([], { normalize: () => "" }), { seeds: 3, canary: true });
  expect(blind).toMatchObject({ exitCode: 2, canary: { reported: false } });
});
