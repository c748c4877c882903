import fc from "fast-check";
import { expect, test } from "vitest";
import {
  avoidable,
  choiceOf,
  engineChoiceOf,
  generateOptions,
  generatorFlags,
  replayFlags,
} from "../../../harness/core/choices.js";
import { seedCount, seedsOf } from "../../../harness/core/seeds.js";
import { duration, seedCountOrList } from "../../../harness/core/values.js";

const game = { mechanics: [{ name: "step" }, { name: "push", needs: ["step"] }, { name: "heal", groups: ["cards"] }] };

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
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a run records the options that differ from their defaults, and prints them as flags", () => {
  const given = { game: "g.ts", plant: ["x", "y"], timeout: "2s", maxReply: 64, maxMemory: 32, seeds: 9 };
  expect(engineChoiceOf(given)).toEqual({ game: "g.ts", plant: ["x", "y"], timeout: 2000, maxMemory: 32 });
  expect(replayFlags(given).join(" ")).toBe("--game g.ts --plant x --plant y --timeout 2000ms --max-memory 32");
  const choice = choiceOf({ ...given, only: ["push", "heal"], size: "medium", own: { cards: "mine" } });
  expect(generatorFlags(choice).join(" ")).toBe("--only push,heal --cards mine");
});

test("a mechanic brings what it needs, and falls with it", () => {
  const mechanicsOf = (choice) => generateOptions(game, choice).mechanics;
  expect([mechanicsOf({ only: ["push"] }), mechanicsOf({ without: ["step"] })]).toEqual([["step", "push"], ["heal"]]);
  expect(() => mechanicsOf({ only: ["hael"] })).toThrow('no mechanic or group is named "hael"');
});

test("a mechanic is not avoided if --focus needs it, or if no other would be left", () => {
  expect(avoidable(game, {}, ["push", "heal"])).toEqual(["push", "heal"]);
  expect(avoidable(game, { focus: ["push"] }, ["step", "heal"])).toEqual(["heal"]);
  expect(avoidable(game, { only: ["cards"] }, ["heal"])).toEqual([]);
});
