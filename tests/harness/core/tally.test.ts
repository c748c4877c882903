import { expect, test } from "vitest";
import { Counter } from "../../../harness/core/tally.js";

test("a counter has each name and each pair that met within one command, in whatever order they came", () => {
  const counter = new Counter()
    .add([
      { mechanics: ["push", "pull"], tags: { event: ["Sank", "Sank"] }, outcome: "accepted" },
      { mechanics: ["sink"], tags: { event: [] }, outcome: "refused" },
    ])
    .add([{ mechanics: ["sink", "pull", "push"], tags: {}, outcome: "accepted" }]);
  expect(Object.fromEntries(counter.counts)).toEqual({
    cases: 2,
    accepted: 2,
    refused: 1,
    "event/Sank": 2,
    "mechanic/pull": 2,
    "mechanic/push": 2,
    "mechanic/sink": 2,
    "pair/pull/push": 2,
    "pair/pull/sink": 1,
    "pair/push/sink": 1,
  });
});
