// Stage 1 of a step: who drives which pass (STEP-2, STEP-4, STEP-11, ORIG-5).
import { COMPASS, type Thing } from "./grid.js";
import { decide, type JointMove, newJointMove, type Pass, shift } from "./joint-move.js";
import { type Judgement, judge, judgeOnly, thingsThatAre } from "./properties.js";
import { mountRiders } from "./riders.js";
import { type Reading, speaksOf } from "./rules.js";
import type { State } from "./state.js";
import { DIRECTIONS, type Direction } from "./words.js";

/** STEP-1, stage 1. The rules are kept throughout, and conditions are judged for each decision (GRID-9). */
export function movement(state: State, reading: Reading, direction: Direction | "wait"): void {
  if (direction !== "wait") moveYou(state, reading, direction);
  if (speaksOf(reading, "MOVE")) (state.grid.original ? moveJointly : moveInTurn)(state, reading);
  if (speaksOf(reading, "SHIFT")) moveRiders(state, reading);
}

/** STEP-10 */
function runJointMove(state: State, judged: Judgement, passes: Pass[]): JointMove {
  const move = newJointMove(judged);
  for (const pass of passes) decide(move, pass);
  shift(state, move);
  return move;
}

/** Groups things by their facing, as the passes for up, right, down and left. A pass with no driver is dropped. */
function passesByFacing(of: Pass["of"], things: Thing[]): Pass[] {
  const passes: Pass[] = [];
  for (const direction of DIRECTIONS) {
    const drivers = things.filter(({ facing }) => facing === direction);
    if (drivers.length > 0) passes.push({ of, direction, drivers: new Set(drivers) });
  }
  return passes;
}

/** STEP-2 */
function moveYou(state: State, reading: Reading, direction: Direction): void {
  if (!speaksOf(reading, "YOU")) return;
  const judged = judge(state.grid, reading);
  const you = thingsThatAre(judged, "YOU");
  if (you.length > 0) runJointMove(state, judged, [{ of: "YOU", direction, drivers: new Set(you) }]);
  for (const thing of you) thing.facing = direction;
}

/** STEP-4: runs the four passes, and returns each member that was no mover in its own, with that pass's direction. */
function fourPasses(state: State, reading: Reading, members: Thing[]): Map<Thing, Direction> {
  const stuck = new Map<Thing, Direction>();
  for (const pass of passesByFacing("MOVE", members)) {
    const { headings } = runJointMove(state, judge(state.grid, reading), [pass]);
    for (const thing of pass.drivers) {
      if (!headings.has(thing)) stuck.set(thing, pass.direction);
    }
  }
  return stuck;
}

/** STEP-4 */
function moveInTurn(state: State, reading: Reading): void {
  const stuck = fourPasses(state, reading, thingsThatAre(judgeOnly(state.grid, reading, ["MOVE"]), "MOVE"));
  for (const [thing, blocked] of stuck) thing.facing = COMPASS[blocked].opposite;
  fourPasses(state, reading, [...stuck.keys()]);
}

/** ORIG-5, numbered as there. */
function moveJointly(state: State, reading: Reading): void {
  const judged = judge(state.grid, reading);
  const members = thingsThatAre(judged, "MOVE");
  const move = newJointMove(judged);
  // 1
  for (const pass of passesByFacing("MOVE", members)) decide(move, pass);
  // 2
  const going = new Map(move.headings);
  const stuck = members.filter((thing) => !going.has(thing));
  for (const thing of stuck) thing.facing = COMPASS[thing.facing].opposite;
  for (const pass of passesByFacing("MOVE", stuck)) {
    decide(move, { ...pass, leavesOut: (thing) => going.get(thing) === pass.direction });
  }
  shift(state, move);
}

/** STEP-11, step 3. */
function moveRiders(state: State, reading: Reading): void {
  const { grid } = state;
  const rounds = mountRiders(judgeOnly(grid, reading, ["SHIFT", "FLOAT"]));
  const passes = passesByFacing("SHIFT", [...rounds.keys()]);
  for (let round = 1; ; round++) {
    for (const { drivers } of passes) {
      for (const rider of drivers) if ((rounds.get(rider) as number) < round) drivers.delete(rider);
    }
    const driven = passes.filter(({ drivers }) => drivers.size > 0);
    if (driven.length === 0) return;
    const { pairs, broken } = runJointMove(state, judge(grid, reading), driven);
    // A victim is no longer on the grid, so it has no more rounds.
    for (const victim of [...pairs.members, ...broken]) rounds.set(victim, 0);
  }
}
