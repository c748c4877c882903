import { Limit, Reg } from "../state/layout.js";
import { columns, setup } from "../state/memory.js";
import { findMoversAndVictims } from "./collisions.js";
import { Direction } from "./layout.js";
import { findMovers, passLists } from "./pass.js";
import { judge } from "./properties.js";
import { indexTiles, moveThing, sweep } from "./things.js";
import { destroyVictims } from "./victims.js";
import { facing, OFFSETS } from "./words.js";

const { leftOut, movers } = passLists;
const { reg, things } = columns;

// STEP-10: passes are decided one by one, and then all their movers shift. A lone pass is a joint move of one.

/** The movers of the passes so far, each once. */
const going = new Uint16Array(Limit.Things);
let goingCount = 0;
/** For each thing, the direction that it will shift in; Wait if none. */
const wayOf = new Uint8Array(Limit.Things).fill(Direction.Wait);

export const jointMove = { going, wayOf };

export function countGoing(): number {
  return goingCount;
}

/** Adds a pass for the first `driverCount` of `drivers`. `driversBreak` says if blocked WEAK ones do (ORIG-1). */
export function decidePass(direction: Direction, driverCount: number, driversBreak: boolean): void {
  if (driverCount === 0) return;
  // Nothing changes between the passes of a joint move, so only the first of them has work to do here.
  indexTiles();
  judge();
  const count = setup.original
    ? findMoversAndVictims(direction, driverCount, driversBreak)
    : findMovers(direction, driverCount);
  for (let at = 0; at < count; at++) {
    const index = movers[at];
    if (wayOf[index] === Direction.Wait) going[goingCount++] = index;
    wayOf[index] = direction;
  }
}

/** Ends the joint move. Returns whether it had victims (ORIG-4), in which case the things have been swept. */
export function shiftMovers(): boolean {
  const hadVictims = destroyVictims();
  for (let at = 0; at < goingCount; at++) {
    const index = going[at];
    const way = wayOf[index];
    wayOf[index] = Direction.Wait;
    if (things[index] !== 0) moveThing(index, facing(things[index], way) + OFFSETS[way], goingCount);
  }
  goingCount = 0;
  if (hadVictims) {
    leftOut.fill(0, 0, reg[Reg.Things]);
    sweep();
  }
  return hadVictims;
}
