import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../../harness/core/random.js";
import { seedCount, seedsOf } from "../../../harness/core/seeds.js";
import { explains } from "../../../harness/findings/cause.js";
import { groupFindings } from "../../../harness/findings/group.js";
import { shrink } from "../../../harness/findings/shrink.js";

const game = { generate: () => ({ setup: {}, script: [] }) };
const failure = (symptom: string) =>
  ({ verdict: "diverge", symptom, message: "", a: { frames: [] }, b: { frames: [] } }) as const;
const never = new Promise<void>(() => {});
const seeded = { seed: 1, numRuns: 60 };

test("shrinking leaves just the lines that matter, whatever its width", async () => {
  const lines = fc.uniqueArray(fc.nat(99).map(String), { minLength: 1, maxLength: 30 });
  const cases = lines.chain((script) =>
    fc.tuple(fc.constant(script), fc.subarray(script), fc.integer({ min: 1, max: 8 })),
  );
  const property = fc.asyncProperty(cases, async ([script, needed, width]) => {
    const attempt = async (tried) => (needed.every((line) => tried.script.includes(line)) ? failure("x") : undefined);
    const smallest = await shrink(
      game,
      { case: { setup: {}, script }, failure: failure("x") },
      { attempt, width, timeUp: never },
    );
    expect(smallest.case.script).toEqual(needed);
  });
  await fc.assert(property, seeded);
});

test("shrinking does not slip to a smaller case that fails another way", async () => {
  const attempt = async ({ script }) => failure(script.includes("b") ? "x" : "y");
  const smallest = await shrink(
    game,
    { case: { setup: {}, script: ["a", "b", "c"] }, failure: failure("x") },
    { attempt, width: 1, timeUp: never },
  );
  expect(smallest.case.script).toEqual(["b"]);
});

test("when the time is up, the best case so far is the result", async () => {
  const start = { case: { setup: {}, script: ["a", "b"] }, failure: failure("x") };
  expect(
    (await shrink(game, start, { attempt: () => never.then(() => undefined), width: 1, timeUp: Promise.resolve() }))
      .case,
  ).toEqual(start.case);
});

const cause = (...traits: string[]) => ({ verdict: "diverge", symptom: "log", traits }) as const;

test("groups do not depend on the order of the findings, and the simplest leads", () => {
  const findings = [
    cause("SINK", "MELT"),
    cause("SINK", "MELT", "NOT"),
    cause("summon", "deathrattle"),
    cause("summon", "deathrattle", "swap"),
  ].map((one, i) => ({ name: String(i), cause: one, size: [1] }));
  const property = fc.property(fc.shuffledSubarray(findings, { minLength: 4 }), (shuffled) => {
    expect(groupFindings(shuffled).map(({ members }) => members.map(({ name }) => name))).toEqual([
      ["0", "1"],
      ["2", "3"],
    ]);
  });
  fc.assert(property, seeded);
});

test("a witness explains only a finding that needs all that it needs", () => {
  expect(explains(cause("SINK", "MELT"), cause("SINK", "MELT", "NOT"))).toBe(true);
  expect(explains(cause("SINK", "MELT"), cause("SINK"))).toBe(false);
  expect(explains(cause("SINK"), { ...cause("SINK"), symptom: "grid" })).toBe(false);
});

test("shards cover a range exactly once", () => {
  const property = fc.property(fc.nat(50), fc.nat(50), fc.integer({ min: 1, max: 9 }), (first, more, count) => {
    const range = { first, last: first + more };
    const shards = Array.from({ length: count }, (_, i) => [...seedsOf(range, { index: i + 1, count })]);
    expect(shards.flat().sort((x, y) => x - y)).toEqual(Array.from({ length: more + 1 }, (_, i) => first + i));
    expect(shards.map((_, i) => seedCount(range, { index: i + 1, count }))).toEqual(shards.map(({ length }) => length));
  });
  fc.assert(property, seeded);
});

test("the first draws of consecutive seeds are not correlated", () => {
  const draws = Array.from({ length: 4000 }, (_, seed) => new Random(seed, "x").chance(0.5));
  const repeats = draws.filter((draw, i) => draw === draws[i - 1]).length;
  // Four standard deviations of a fair coin.
  expect(Math.abs(repeats - 2000)).toBeLessThan(127);
});
