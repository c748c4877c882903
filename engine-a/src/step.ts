// A step of the grid (STEP-1).
import { conversion } from "./conversion.js";
import { hazards } from "./hazards.js";
import { movement } from "./movement.js";
import { is, type Reading, readRules } from "./rules.js";
import { destroyMinions } from "./sequence.js";
import type { State, Task } from "./state.js";
import { disembodied } from "./table.js";
import type { Direction } from "./words.js";

/** STEP-1, numbered as there. */
export function* step(state: State, direction: Direction | "wait"): Task {
  const { grid } = state;
  movement(grid, readRules(grid), direction); // 1
  conversion(state, readRules(grid)); // 2
  hazards(state, readRules(grid)); // 3
  yield* bodyDeaths(state); // 4
  winCheck(state, readRules(grid)); // 5
}

function* bodyDeaths(state: State): Task {
  const minions = disembodied(state);
  if (minions.length > 0) yield* destroyMinions(state, minions);
}

function winCheck(state: State, reading: Reading): void {
  const things = [...state.grid.things];
  const goals = new Set(things.filter(({ kind }) => is(reading, kind, "WIN")).map(({ tile }) => tile));
  const reached = things.some(({ kind, tile }) => goals.has(tile) && is(reading, kind, "YOU"));
  if (state.status === "playing" && reached) state.status = "won";
}
