// A step of the grid (STEP-1).
import { conversion } from "./conversion.js";
import { hazards } from "./hazards.js";
import { movement } from "./movement.js";
import { type Reading, readRules, thingsThatAre } from "./rules.js";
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
  const goals = new Set(thingsThatAre(state.grid, reading, "WIN").map(({ tile }) => tile));
  const reached = thingsThatAre(state.grid, reading, "YOU").some(({ tile }) => goals.has(tile));
  if (state.status === "playing" && reached) state.status = "won";
}
