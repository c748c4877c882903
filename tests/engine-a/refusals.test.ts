import { expect, test } from "vitest";
import { LevelError, newGame } from "../../engine-a/src/index.js";
import { effect, spell } from "./support.js";

test.each(['give 0 "Wi\\sp"', 'give 0 "Wi\tsp"', "destroy #1x"])("CMD-2: %j has bad arguments", (line) => {
  const game = newGame({ minions: [{ card: "Wisp" }] });
  expect(game.command(line)).toBe(`> ${line}\nError: bad arguments`);
});

test("CMD-1: only ASCII letters may be in either case", () => {
  const run = (line: string) => newGame({ combat: true, minions: [{ card: "Wisp" }] }).command(line);
  expect(run("AtTacK #1 HeRo1")).toContain("\nStatus: playing");
  // The Kelvin sign's lower case is k, and the long s's upper case is S.
  expect(run("attac\u212a #1 hero1")).toMatch(/\nError: unknown command$/);
  expect(run('summon 0 "Wisp" \u017flot 0')).toMatch(/\nError: bad arguments$/);
});

test("LVL-1: a level's name must be a string", () => {
  expect(() => newGame({ name: 5 })).toThrow(LevelError);
});

test("CARD-5: a number does not name a card", () => {
  const line = `define ${JSON.stringify(spell("Call", [effect("summon", { card: 5, count: 1 })]))}`;
  expect(newGame({}).command(line)).toBe(`> ${line}\nError: invalid card`);
});

test("CARD-2: lists count towards a clause's depth of 16", () => {
  // The clause and its effect are 2 deep, and each `or` adds an object and a list.
  const define = (innermost: unknown) => {
    let target = innermost;
    for (let level = 0; level < 7; level++) target = { or: [target, "self"] };
    return newGame({}).command(`define ${JSON.stringify(spell("Deep", [effect("destroy", { target })]))}`);
  };
  expect(define("self")).toContain("\nStatus: playing");
  expect(define({ neighbours: "self" })).toMatch(/\nError: invalid card$/);
});
