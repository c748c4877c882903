import { describe, expect, test } from "vitest";
import { type Game, newGame } from "../../engine-a/src/index.js";

const stack = (thing: string, count: number) => Array(count).fill(thing).join("+");

/** A game after one step. Short rows are filled up with empty tiles. */
function stepped(direction: "right" | "wait", rows: string[], level: object = {}) {
  const cells = rows.map((row) => row.split(" "));
  const width = Math.max(...cells.map((row) => row.length));
  const grid = cells.map((row) => [...row, ...Array(width - row.length).fill(".")].join(" "));
  const game = newGame({ grid, ...level });
  game.step(direction);
  return game;
}

/** A row of the frame's grid, without the empty tiles at its end. */
function row(game: Game, y = 0) {
  const cells = game.frame().split("\n")[2 + y].trim().split(/ +/);
  return cells.join(" ").replace(/( \.)+$/, "");
}

test.each([
  ["BABA IS ROCK ON KEY IS WIN", ["BABA IS ROCK", "ROCK ON KEY IS WIN"]],
  ["BABA ON IS YOU", []],
  ["ON KEY IS WIN", ["KEY IS WIN"]],
  ["LONELY LONELY BABA AND KEY HAS BOX", ["LONELY BABA HAS BOX", "LONELY KEY HAS BOX"]],
  ["BABA ON KEY ON BOX IS WIN", ["KEY ON BOX IS WIN"]],
])("GRID-5: %s", (words, rules) => {
  expect(newGame({ grid: [words] }).rules()).toEqual(rules);
});

test("GRID-7: a denial with a condition spares only the things that it applies to", () => {
  expect(row(stepped("wait", ["rock rock+grass", "ROCK IS KEY", "ROCK ON GRASS IS NOT KEY"]))).toBe("key rock+grass");
});

test("GRID-7: a rule with a condition doubles no Deathrattle", () => {
  const game = newGame({ grid: ["LONELY DEATHRATTLE IS DOUBLE"], minions: [{ card: "Harvest Golem" }] });
  game.destroy([1]);
  expect(game.log().filter((event) => event.startsWith("Triggered"))).toHaveLength(1);
});

test("STEP-11: a rider has at most 16 rounds", () => {
  const game = stepped("wait", [`${stack("floor", 20)}+rock${" .".repeat(20)}`, "FLOOR IS SHIFT"]);
  expect(row(game)).toBe(`${". ".repeat(16)}${stack("floor:right", 20)}+rock`);
});

test("STEP-12: a thing stays solid while it falls, though its condition ends", () => {
  const game = stepped("wait", ["key", "rock+grass", ". ROCK ON GRASS IS STOP", ". ROCK AND KEY IS FALL"]);
  expect([row(game, 2), row(game, 3)]).toEqual(["key ROCK ON GRASS IS STOP", "rock ROCK AND KEY IS FALL"]);
});

describe("the original game's movement", () => {
  const original = { gridRules: "original" };

  test("STEP-2, ORIG-1: a pulled thing pushes a WEAK thing that the driver left behind", () => {
    const rules = ["BABA IS YOU", "ROCK IS PULL", "BOX IS PUSH AND WEAK", "BOX IS FLOAT"];
    expect(row(stepped("right", ["rock baba+box", ...rules], original))).toBe(". rock baba+box");
  });

  test("ORIG-4: a victim's drop keeps the facing that the victim had before the shift", () => {
    const rules = ["KEY IS YOU AND OPEN", "DOOR IS SHUT", "KEY HAS BOX", "BOX IS SHIFT"];
    expect(row(stepped("right", ["key:up door", ...rules], original))).toBe("box:up");
  });

  test("ORIG-4: a minion whose body breaks dies, even in a step with a conversion", () => {
    const level = { ...original, minions: [{ card: "Wisp", at: [0, 0] }] };
    const game = stepped("right", [". wall key", "MINION IS YOU AND WEAK", "WALL IS STOP", "KEY IS BOX"], level);
    expect(game.log()).toEqual(["Broke #1 0,0", "Converted key 2,0 to box", "Destroyed #1", "DeathPhase 1"]);
  });

  test("GRID-11: a run spells a rule as often as its best reading", () => {
    const game = stepped("wait", ["floor+rock", "FLOOR IS SHIFT AND SHIFT+WIN HOT+MELT"], original);
    expect(row(game)).toBe("floor:right . rock");
  });

  test("ORIG-3: 4,000 keys pair with 4,000 doors", () => {
    const rows = [`${stack("key", 4000)} ${stack("door", 4001)}`, "KEY IS YOU AND OPEN", "DOOR IS SHUT AND STOP"];
    const game = stepped("right", rows, original);
    expect(game.log()).toHaveLength(8000);
    expect(row(game)).toBe(". door");
  });
});
