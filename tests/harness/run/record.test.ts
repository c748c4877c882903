import fc from "fast-check";
import { expect, test } from "vitest";
import { Fold, foundCount, MOST_LISTED, progressAtStart } from "../../../harness/run/record.js";
import { resultOf } from "../../../harness/run/result.js";
import { emptyBatch } from "../../../harness/run/sweeper.js";
import { failureOf } from "../../support/games.js";

const PLAN = { seeds: { first: 1, last: 9 }, engines: {}, replayFlags: [] };
const EVIDENCE = { casePaths: () => ({ case: "", original: "" }), failure: () => failureOf([], "x"), diagnosis() {} };

const found = (seed: number, known?: string) => ({
  type: "found",
  name: `${seed}`,
  seed,
  sighting: { failure: failureOf([], "x"), known },
});
function examined(seed: number, trait: string, known?: string) {
  const judged = {
    failure: failureOf([], "x"),
    cause: { verdict: "diverge", symptom: "x", traits: [trait] },
    size: [1],
    known,
  };
  return { type: "examined", name: `${seed}`, seed, seen: failureOf([], "x"), judged };
}
const compared = (count: number, more = {}) => ({
  type: "compared",
  of: "seeds",
  batch: { ...emptyBatch(), compared: count, ...more },
  seconds: 1,
});
const stopped = (stop = "done") => ({ type: "stopped", stop, seconds: 2 });

function foldOf(entries, fold = new Fold(progressAtStart(PLAN, "2030-01-01T00:00:00Z"))) {
  for (const entry of entries) fold.apply(entry);
  return fold;
}
const resultAfter = (...entries) => resultOf(foldOf(entries), EVIDENCE);

test.each([
  ["agreed", 0, [compared(9), stopped()]],
  ["has only a known finding", 0, [found(3), compared(9), examined(3, "add", "why"), stopped()]],
  ["has a new finding", 1, [found(3), compared(9), examined(3, "add"), stopped()]],
  ["has a finding that was not examined", 1, [found(3), compared(9), stopped()]],
  ["was killed", 2, [compared(9)]],
  ["was interrupted", 2, [compared(9), stopped("interrupted")]],
  ["compared nothing", 2, [stopped()]],
  ["compared nothing of substance", 2, [compared(9, { hollow: 5, discarded: 4 }), stopped()]],
  ["ran only regression cases", 2, [{ ...compared(9), of: "regressions" }, stopped()]],
  [
    "missed its canary",
    2,
    [{ type: "noted", facts: { canary: { kind: "k", reported: false } } }, compared(9), stopped()],
  ],
])("a run that %s exits with %i", (_, exitCode, entries) => {
  expect(resultAfter(...entries).exitCode).toBe(exitCode);
});

test("what the known divergences excused waits again if a resumed run has other ones", () => {
  const night = [{ type: "started", knownDigest: "one" }, found(3), compared(9), examined(3, "add", "why")];
  const exitCodeWith = (knownDigest) => resultAfter(...night, { type: "started", knownDigest }, stopped()).exitCode;
  expect(["one", "other", undefined].map(exitCodeWith)).toEqual([0, 1, 1]);
});

test("groups of one cause get distinct ids, also beside a numbered id of the baseline", () => {
  const findings = [1, 2, 3].flatMap((seed) => [found(seed), examined(seed, "add", `reason ${seed}`)]);
  const [{ id, cause }] = resultAfter(...findings.slice(0, 2), stopped()).groups;
  const baseline = { groups: [{ id: `${id}2`, cause, now: { cause, same: true } }], engines: {}, history: [] };
  const { groups } = resultAfter({ type: "noted", facts: { baseline } }, ...findings, stopped());
  expect(groups.map((group) => group.id).sort()).toEqual([id, `${id}2`, `${id}3`]);
});

test("beyond the listed findings, only one that starts a group is listed, and every other is counted once", () => {
  const seeds = Array.from({ length: MOST_LISTED.findings + 50 }, (_, i) => i + 1);
  const [common, rare] = seeds.slice(-2);
  const fold = foldOf([
    ...seeds.map((seed) => found(seed)),
    examined(1, "add"),
    examined(common, "add"),
    examined(rare, "mul"),
  ]);
  expect([fold.findings.has(`${common}`), fold.findings.has(`${rare}`), foundCount(fold)]).toEqual([
    false,
    true,
    seeds.length,
  ]);
  const { groups, unexamined } = resultOf(fold, EVIDENCE);
  expect([...groups, ...unexamined].map(({ count }) => count)).toEqual([2, 1, seeds.length - 3]);
});

test("a fold that goes on from what another has saved ends as one that never stopped", () => {
  const seeds = fc.integer({ min: 1, max: 6 });
  const reasons = fc.constantFrom(undefined, "why");
  const entries = fc.oneof(
    fc.tuple(seeds, reasons).map((args) => found(...args)),
    fc.tuple(seeds, fc.constantFrom("add", "mul"), reasons).map((args) => examined(...args)),
    seeds.map((count) => compared(count, { hollow: 1, reached: new Map([["cases", 1]]) })),
  );
  const property = fc.property(fc.array(entries), fc.array(entries), (before, after) => {
    const { progress, findings } = foldOf(before);
    const reopened = new Fold(...JSON.parse(JSON.stringify([progress, [...findings.values()]])));
    expect(resultOf(foldOf(after, reopened), EVIDENCE)).toEqual(resultAfter(...before, ...after));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
