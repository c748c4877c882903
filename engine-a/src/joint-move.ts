// Passes are decided on one grid, and then all shifts at once (STEP-10, ORIG-1, ORIG-3, ORIG-4).
// A pass on its own is a joint move of one pass.
import { COMPASS, moveThing, type Thing, type Tile } from "./grid.js";
import { destroy } from "./hazards.js";
import { findMovers, isBreakable, type Lane, underPressure } from "./movers.js";
import { formPairs, type Pairs } from "./pairs.js";
import type { Judgement } from "./properties.js";
import { speaksOf } from "./rules.js";
import type { State } from "./state.js";
import type { Direction } from "./words.js";

export interface Pass {
  of: "YOU" | "MOVE" | "SHIFT";
  direction: Direction;
  drivers: Set<Thing>;
  /** ORIG-5 leaves out more than the partners. */
  leavesOut?: (thing: Thing) => boolean;
}

/** What the passes so far have decided. */
export interface JointMove {
  judged: Judgement;
  /** For each mover, the direction of the last pass that moves it. */
  headings: Map<Thing, Direction>;
  pairs: Pairs;
  broken: Set<Thing>;
}

export function newJointMove(judged: Judgement): JointMove {
  const pairs: Pairs = { members: new Set(), partners: new Set() };
  return { judged, headings: new Map(), pairs, broken: new Set() };
}

const NO_THINGS: Thing[] = [];

/** The lanes that hold a driver. Nothing happens in any other. */
function lanesOf({ judged: { grid } }: JointMove, { direction, drivers }: Pass): Lane[] {
  const { dx, dy } = COMPASS[direction];
  const lineOf = ({ x, y }: Tile): number => (dx === 0 ? x : y);
  const placeOf = ({ x, y }: Tile): number => (dx === 0 ? y : x);
  const [lines, length] = dx === 0 ? [grid.columns.length, grid.rows.length] : [grid.rows.length, grid.columns.length];
  const byLine: (Lane | undefined)[] = new Array(lines);
  const lanes: Lane[] = [];
  for (const { tile } of drivers) {
    if (byLine[lineOf(tile)]) continue;
    const lane: Lane = new Array(length).fill(NO_THINGS);
    byLine[lineOf(tile)] = lane;
    lanes.push(lane);
  }
  for (const thing of grid.things) {
    const lane = byLine[lineOf(thing.tile)];
    if (!lane) continue;
    const place = placeOf(thing.tile);
    if (lane[place] === NO_THINGS) lane[place] = [thing];
    else lane[place].push(thing);
  }
  if (dx + dy === 1) for (const lane of lanes) lane.reverse();
  return lanes;
}

/** ORIG-1 */
function addBroken({ judged, broken }: JointMove, pass: Pass, lane: Lane, movers: Set<Thing>): void {
  if (!speaksOf(judged.reading, "WEAK")) return;
  for (let i = 0; i < lane.length; i++) {
    if (lane[i].length === 0) continue;
    const pushed = i + 1 < lane.length ? underPressure(judged, lane, i, movers) : [];
    const driven = pass.of === "MOVE" ? [] : lane[i].filter((thing) => pass.drivers.has(thing));
    for (const thing of [...pushed, ...driven]) {
      if (isBreakable(judged, thing) && !movers.has(thing)) broken.add(thing);
    }
  }
}

/** ORIG-3, numbered as there. Returns the movers. */
function decideWithPairs(move: JointMove, pass: Pass, wholeLane: Lane): Set<Thing> {
  const { judged, pairs } = move;
  const takesPart = (thing: Thing): boolean => !pairs.partners.has(thing) && !pass.leavesOut?.(thing);
  for (;;) {
    const isWhole = pairs.partners.size === 0 && !pass.leavesOut;
    const lane = isWhole ? wholeLane : wholeLane.map((stack) => stack.filter(takesPart));
    const movers = findMovers(judged, lane, pass.drivers); // 1
    const formed = formPairs(judged, pairs, lane, movers); // 2
    if (formed) continue; // 3
    addBroken(move, pass, lane, movers);
    return movers;
  }
}

/** Adds a pass to the joint move. Nothing on the grid changes yet. */
export function decide(move: JointMove, pass: Pass): void {
  const { judged } = move;
  for (const lane of lanesOf(move, pass)) {
    const movers = judged.grid.original ? decideWithPairs(move, pass, lane) : findMovers(judged, lane, pass.drivers);
    for (const thing of movers) move.headings.set(thing, pass.direction);
  }
}

/** ORIG-4 */
function destroyVictims(state: State, { judged, headings, pairs, broken }: JointMove): void {
  if (pairs.members.size === 0 && broken.size === 0) return;
  const victims = state.grid.things.filter((thing) => pairs.members.has(thing) || broken.has(thing));
  destroy(state, judged, victims, (victim) => (pairs.members.has(victim) ? "Unlocked" : "Broke"));
  for (const victim of victims) headings.delete(victim);
}

/** Carries out what was decided. */
export function shift(state: State, move: JointMove): void {
  destroyVictims(state, move);
  for (const [thing, direction] of move.headings) {
    const { dx, dy } = COMPASS[direction];
    moveThing(state.grid, thing, state.grid.rows[thing.tile.y + dy][thing.tile.x + dx]);
    thing.facing = direction;
  }
}
