import { expect, test } from "vitest";
import { likenessOf, Triage } from "../../../harness/run/triage.js";
import { failureOf } from "../../support/games.js";

function triageOf(...looks: string[]) {
  const triage = new Triage();
  for (const [id, look] of looks.entries()) triage.add({ id, symptom: look[0], look });
  return triage;
}

test("a look is the symptom with the labels of all the differing lines", () => {
  const answers = ["sum 1\nlast 1", "sum 2\nlast 2"].map((frame) => ({ frames: [frame] }));
  expect(likenessOf(failureOf([], "sum", { answers }))).toEqual({
    symptom: "diverge: sum",
    look: "diverge: sum last,sum",
  });
});

test("it hands out first a new symptom, then a new look, and like findings in their order", () => {
  const triage = triageOf("a1", "a1", "a1", "a2", "b1");
  triage.note({ symptom: "a", look: "a1" });
  expect(triage.nextRound(true).map(({ id }) => id)).toEqual([4, 3, 0, 1, 2]);
  expect(triage.nextRound(true)).toEqual([]);
});

test("once its share of the work is spent, it hands out only what the run needs, until the sweep has earned more", () => {
  const triage = Object.assign(triageOf(...Array(60).fill("a1")), { earned: 1e9, spent: 2e9 });
  expect([triage.nextRound(false).length, triage.nextRound(true).length]).toEqual([0, 16]);
  triage.earned = 2e9;
  expect(triage.nextRound(false)).toHaveLength(16);
});

test("500 findings of one look fill its place, and leave room for another", () => {
  const triage = triageOf(...Array(500).fill("a1"));
  triage.note({ symptom: "a", look: "a1" });
  expect(["a1", "a2", "b1"].map((look) => triage.hasRoomFor({ symptom: look[0], look }))).toEqual([false, true, true]);
});

test("a finding that lacks what the examined ones need is handed out beyond that share, up to three times it", () => {
  const triage = Object.assign(new Triage(), { earned: 1e9, spent: 2e9 });
  for (const [id, traits] of [["heal", "draw"], ["draw"], ["draw"]].entries())
    triage.add({ id, symptom: "a", look: "a1", traits });
  triage.explain({ symptom: "a", look: "a1" }, ["heal"]);
  expect(triage.nextRound(false).map(({ id }) => id)).toEqual([1]);
  triage.spent = 4e9;
  expect(triage.nextRound(false)).toEqual([]);
});
