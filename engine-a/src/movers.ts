// The movers of a pass in one row or column (STEP-2, STEP-3, ORIG-1, ORIG-2).
import type { Thing } from "./grid.js";
import { is, isSolid, type Judgement } from "./properties.js";
import { speaksOf } from "./rules.js";
import { type Kinds, only } from "./words.js";

/**
 * The stacks of a row or column, from the front: `lane[i - 1]` is ahead of `lane[i]`.
 * Things act only on their own lane, so sweeps along it find the movers, with no recursion.
 */
export type Lane = Thing[][];

/** STEP-3, ORIG-2. `ahead` is on the tile ahead of `thing`. */
export function ignores(judged: Judgement, thing: Thing, ahead: Thing): boolean {
  const opens = is(judged, thing, "OPEN") && is(judged, ahead, "SHUT");
  const isOpened = judged.grid.original && is(judged, thing, "SHUT") && is(judged, ahead, "OPEN");
  return (opens || isOpened) && is(judged, thing, "FLOAT") === is(judged, ahead, "FLOAT");
}

/** If not, no thing ignores another. */
export function mayIgnore({ reading }: Judgement): boolean {
  return speaksOf(reading, "OPEN") && speaksOf(reading, "SHUT");
}

/** ORIG-1 */
export function isBreakable(judged: Judgement, thing: Thing): boolean {
  return judged.grid.original && is(judged, thing, "WEAK");
}

function blocks(judged: Judgement, thing: Thing): boolean {
  return isSolid(judged, thing) && !isBreakable(judged, thing);
}

/** Things of one kind on one tile are alike. Asking one of each spares comparing two tall stacks pair by pair. */
function oneOfEachKind(stack: Thing[]): Thing[] {
  if (stack.length < 2) return stack;
  const samples: Thing[] = [];
  let seen: Kinds = 0;
  for (const thing of stack) {
    if (!(seen & only(thing.kindNumber))) samples.push(thing);
    seen |= only(thing.kindNumber);
  }
  return samples;
}

/** The things of a stack that none of the `obstacles` ahead holds back, as there are none or it ignores all. */
function unhindered(judged: Judgement, stack: Thing[], obstacles: Thing[]): Thing[] {
  if (obstacles.length === 0) return stack;
  if (!mayIgnore(judged)) return [];
  const samples = oneOfEachKind(obstacles);
  return stack.filter((thing) => samples.every((obstacle) => ignores(judged, thing, obstacle)));
}

/** The PUSH things of `lane[i]` that have a mover behind them which does not ignore them. */
export function underPressure(judged: Judgement, lane: Lane, i: number, movers: Set<Thing>): Thing[] {
  if (lane[i + 1].length === 0) return [];
  const pushers = oneOfEachKind(lane[i + 1].filter((thing) => movers.has(thing)));
  if (pushers.length === 0) return [];
  return lane[i].filter(
    (thing) => is(judged, thing, "PUSH") && pushers.some((pusher) => !ignores(judged, pusher, thing)),
  );
}

/** From the front, because whether a thing can move depends on the tile ahead. */
function thingsThatCanMove(judged: Judgement, lane: Lane, drivers: Set<Thing>): Set<Thing> {
  const canMove = new Set<Thing>();
  const givesWay = (thing: Thing): boolean => canMove.has(thing) && (drivers.has(thing) || is(judged, thing, "PUSH"));
  for (let i = 1; i < lane.length; i++) {
    if (lane[i].length === 0) continue;
    const obstacles = lane[i - 1].filter((thing) => blocks(judged, thing) && !givesWay(thing));
    for (const thing of unhindered(judged, lane[i], obstacles)) canMove.add(thing);
  }
  return canMove;
}

/** From the back, because a push travels forwards. */
function addPushed(judged: Judgement, lane: Lane, movers: Set<Thing>, canMove: Set<Thing>): void {
  for (let i = lane.length - 2; i >= 0; i--) {
    if (lane[i].length === 0 || lane[i + 1].length === 0) continue;
    for (const thing of underPressure(judged, lane, i, movers)) {
      if (!isBreakable(judged, thing) || canMove.has(thing)) movers.add(thing);
    }
  }
}

/** From the front, because a pull travels backwards. */
function addPulled(judged: Judgement, lane: Lane, movers: Set<Thing>): void {
  if (!speaksOf(judged.reading, "PULL")) return;
  for (let i = 1; i < lane.length; i++) {
    if (!lane[i - 1].some((thing) => movers.has(thing))) continue;
    const obstacles = lane[i - 1].filter((thing) => blocks(judged, thing) && !movers.has(thing));
    for (const thing of unhindered(judged, lane[i], obstacles)) {
      if (is(judged, thing, "PULL")) movers.add(thing);
    }
  }
}

/** STEP-2 */
export function findMovers(judged: Judgement, lane: Lane, drivers: Set<Thing>): Set<Thing> {
  const canMove = thingsThatCanMove(judged, lane, drivers);
  const movers = new Set<Thing>();
  for (const thing of canMove) if (drivers.has(thing)) movers.add(thing);
  if (movers.size === 0) return movers;
  for (;;) {
    addPushed(judged, lane, movers, canMove);
    const beforePulls = movers.size;
    addPulled(judged, lane, movers);
    // All that a pulled thing could push is a mover already, except a WEAK thing under ORIG-1.
    if (!judged.grid.original || movers.size === beforePulls) return movers;
  }
}
