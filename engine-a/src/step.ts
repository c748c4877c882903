// A step of the grid (STEP-1).
import { conversion } from "./conversion.js";
import { fall } from "./fall.js";
import { hazards } from "./hazards.js";
import { movement } from "./movement.js";
import { judgeOnly, layerOf, thingsThatAre } from "./properties.js";
import { type Reading, readRules, speaksOf } from "./rules.js";
import { destroyMinions } from "./sequence.js";
import type { State, Task } from "./state.js";
import { disembodied } from "./table.js";
import type { Direction } from "./words.js";

/** STEP-1, numbered as there. */
export function* step(state: State, direction: Direction | "wait"): Task {
  const { grid } = state;
  movement(state, readRules(grid), direction); // 1
  conversion(state, readRules(grid)); // 2
  fall(grid, readRules(grid)); // 3
  hazards(state, readRules(grid)); // 4
  yield* bodyDeaths(state); // 5
  winCheck(state, readRules(grid)); // 6
}

function* bodyDeaths(state: State): Task {
  const minions = disembodied(state);
  if (minions.length > 0) yield* destroyMinions(state, minions);
}

function winCheck(state: State, reading: Reading): void {
  if (!speaksOf(reading, "WIN")) return;
  const judged = judgeOnly(state.grid, reading, ["WIN", "YOU", "FLOAT"]);
  const goals = new Set(thingsThatAre(judged, "WIN").map((thing) => layerOf(judged, thing)));
  const reached = thingsThatAre(judged, "YOU").some((thing) => goals.has(layerOf(judged, thing)));
  if (state.status === "playing" && reached) state.status = "won";
}
