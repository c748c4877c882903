import { expect, test } from "vitest";
import { notices } from "../../../harness/reports/summary.js";
import { runOf } from "../../support/games.js";

/** The new version adds weeks. With the bug, it gets hours above 50 wrong, and shows that as it shows a week. */
const units = (hasBug: boolean, known) => ({
  generate: (_, { random }) => ({ setup: `${random.int(0, 99)}${random.pick(["w", "s", "h"])}` }),
  engines: {
    old: () => 0,
    new: (text) => Number(text.endsWith("w") || (hasBug && Number.parseInt(text, 10) > 50 && text.endsWith("h"))),
  },
  known,
});
const weeks = { reason: "weeks are new", when: ({ setup }) => setup.endsWith("w") };
const options = { seeds: 40, keepGoing: true };

test("a rule excuses what it covers, and one that matched nothing is reported", async () => {
  const also = { reason: "also weeks", when: ({ answers }) => answers[1] === "result: 1" };
  const result = await runOf(units(false, [weeks, also, { reason: "years", when: () => false }]), options);
  expect(result).toMatchObject({ exitCode: 0, groups: [{ known: "weeks are new" }] });
  expect(notices(result).filter((line) => line.includes("matched nothing"))).toEqual([
    expect.stringContaining("years"),
  ]);
});

test("a finding that no rule covers does not shrink into one that a rule covers", async () => {
  const { exitCode, groups } = await runOf(units(true, [weeks]), options);
  expect([exitCode, ...groups.flatMap(({ known, exhibit }) => (known ? [] : [exhibit.case.setup]))]).toEqual([
    1,
    "51h",
  ]);
});

const steps = (wrong: string[], when) => ({
  generate: () => ({ setup: 0, script: ["round", "add", "round"] }),
  engines: { a: (step) => step, b: (step) => (wrong.includes(step) ? "other" : step) },
  known: [{ reason: "meant", when }],
});

test.each([
  ["is judged on the original case", ["round", "add"], ({ script }) => script.length === 3, 0],
  ["for one step excuses that step", ["round"], ({ step }) => step === "round", 0],
  ["for one step excuses no other", ["round", "add"], ({ step }) => step === "round", 1],
  ["cannot change the case", ["round", "add"], ({ script, step }) => script.splice(0) && step === "round", 1],
  ["that is async ends the run", ["round"], async () => false, 2],
])("a rule %s", async (_, wrong, when, exitCode) => {
  expect((await runOf(steps(wrong, when), { seeds: 1 })).exitCode).toBe(exitCode);
});

test("a rule excuses no crash", async () => {
  const engine = (show) => ({ start: () => 0, step: () => 0, show });
  const game = { ...steps([], () => true), engines: { a: engine(() => 1), b: engine(() => null.boom) } };
  expect((await runOf(game, { seeds: 1 })).exitCode).toBe(1);
});
