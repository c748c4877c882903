import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../../harness/core/random.js";
import { seedCount, seedsOf } from "../../../harness/core/seeds.js";
import { duration, seedCountOrList } from "../../../harness/core/values.js";
import { causeId, sameBug, vouchesFor } from "../../../harness/findings/cause.js";
import { groupFindings } from "../../../harness/findings/group.js";
import { reduce } from "../../../harness/findings/reduce.js";

const game = { name: "lines", version: 1, shrinkPasses: [], generate: () => ({ setup: {}, script: [] }) };
const failure = (script: string[], symptom: string) =>
  ({
    case: { setup: {}, script },
    verdict: "diverge",
    symptom,
    message: "",
    a: { frames: [] },
    b: { frames: [] },
  }) as const;
const seeded = { seed: 1, numRuns: 60 };

test("shrinking leaves just the lines that matter, whatever its width", async () => {
  const lines = fc.uniqueArray(fc.nat(99).map(String), { minLength: 1, maxLength: 30 });
  const cases = lines.chain((script) =>
    fc.tuple(fc.constant(script), fc.subarray(script), fc.integer({ min: 1, max: 8 })),
  );
  const property = fc.asyncProperty(cases, async ([whole, needed, width]) => {
    const attempt = async ({ script }) => (needed.every((line) => script.includes(line)) ? [failure(script, "x")] : []);
    const reduced = await reduce(game, failure(whole, "x"), { attempt, width, timeMs: 60_000 });
    expect(reduced.failure.case.script).toEqual(needed);
  });
  await fc.assert(property, seeded);
});

test("shrinking does not slip to a smaller case that fails another way", async () => {
  const attempt = async ({ script }) => [failure(script, script.includes("b") ? "x" : "y")];
  const reduced = await reduce(game, failure(["a", "b", "c"], "x"), { attempt, width: 1, timeMs: 60_000 });
  expect(reduced.failure.case.script).toEqual(["b"]);
});

test("when the time is up, the best case so far is the result", async () => {
  const reduced = await reduce(game, failure(["a", "b"], "x"), {
    attempt: () => new Promise(() => {}),
    width: 1,
    timeMs: 1,
  });
  expect(reduced).toMatchObject({ finished: false, failure: { case: { script: ["a", "b"] } } });
});

/** Traits in capitals are not common. */
const cause = (symptom: string, ...traits: string[]) =>
  ({ verdict: "diverge", symptom, traits, core: traits.filter((trait) => /^[A-Z]/.test(trait)) }) as const;

test.each([
  ["needs more than the leader", cause("x", "WEAK"), cause("x", "WEAK", "MOVE"), true],
  ["lacks what the leader needs", cause("x", "WEAK", "MOVE"), cause("x", "WEAK"), false],
  ["lacks only a common trait", cause("x", "WEAK", "you"), cause("x", "WEAK"), true],
  ["shows another way", cause("x", "WEAK"), cause("y", "WEAK"), false],
  ["shows as a variation of the leader does", { ...cause("x", "WEAK"), alsoShows: ["y"] }, cause("y", "WEAK"), true],
  ["shows another way, with two rare traits in common", cause("x", "HOT", "MELT"), cause("y", "HOT", "MELT"), true],
  ["needs something rare, and the leader nothing", cause("x"), cause("x", "WEAK"), false],
  ["was not fully shrunk", cause("x", "WEAK"), { ...cause("x", "WEAK", "MOVE"), core: undefined }, false],
])("a finding that %s", (_, leader, finding, same) => {
  expect(sameBug(leader, finding)).toBe(same);
});

test("a witness with one rare trait does not excuse a finding that needs a second", () => {
  expect(vouchesFor(cause("x", "MOVE"), cause("x", "MOVE", "PULL"))).toBe(false);
  expect(vouchesFor(cause("x", "MOVE"), cause("x", "MOVE", "you"))).toBe(true);
  expect(vouchesFor(cause("x", "HOT", "MELT"), cause("x", "HOT", "MELT", "ON"))).toBe(true);
});

test("a group's id does not depend on the common traits of its leader", () => {
  expect(causeId(cause("x", "WEAK", "you"))).toBe(causeId(cause("x", "WEAK")));
  expect(causeId(cause("x", "MELT"))).not.toBe(causeId(cause("x", "WEAK")));
});

test("groups do not depend on the order of the findings, and the one that needs least leads", () => {
  const findings = [cause("x", "MELT"), cause("x", "MELT", "ON"), cause("x", "SWAP"), cause("x", "SWAP", "end")].map(
    (one, i) => ({ name: String(i), cause: one, size: [9 - i] }),
  );
  const property = fc.property(fc.shuffledSubarray(findings, { minLength: 4 }), (shuffled) => {
    expect(groupFindings(shuffled).map((members) => members.map(({ name }) => name).join())).toEqual(["2,3", "0,1"]);
  });
  fc.assert(property, seeded);
});

test("counts, lists and times are read as people write them", () => {
  expect([...seedsOf(seedCountOrList("9, 3,40..42"))]).toEqual([3, 9, 40, 41, 42]);
  expect(seedCount(seedCountOrList("10K"))).toBe(10_000);
  expect(duration("1h30m")).toBe(5_400_000);
  expect(() => seedCountOrList("5,000")).toThrow("5k");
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
