import { Limit } from "../state/layout.js";
import { columns, setup } from "../state/memory.js";
import { countGoing, decidePass, jointMove, shiftMovers } from "./joint-move.js";
import { Direction, LeftOut, Property, Thing } from "./layout.js";
import { isMover, passLists } from "./pass.js";
import { gather } from "./properties.js";
import { indexAfterSweep } from "./things.js";
import { facing, facingOf } from "./words.js";

const { drivers, leftOut } = passLists;
const { going, wayOf } = jointMove;
const { things } = columns;

// The movement of YOU and of MOVE.

/** STEP-2 */
export function moveYou(direction: Direction): void {
  const count = gather(Property.You, drivers);
  decidePass(direction, count, true);
  const isSwept = shiftMovers();
  for (let at = 0; at < count; at++) {
    const index = isSwept ? indexAfterSweep(drivers[at]) : drivers[at];
    if (index !== Thing.None) things[index] = facing(things[index], direction);
  }
}

/** By Direction. */
const OPPOSITES: readonly Direction[] = [Direction.Down, Direction.Left, Direction.Up, Direction.Right];

const members = new Uint16Array(Limit.Things);
let memberCount = 0;
/** For each member, the direction of its group; Wait once it needs no second try. */
const groupOf = new Uint8Array(Limit.Things);

/** Makes a group the drivers, and returns its size. */
function callGroup(direction: Direction): number {
  let count = 0;
  for (let at = 0; at < memberCount; at++) if (groupOf[members[at]] === direction) drivers[count++] = members[at];
  return count;
}

/** Turns the members that are still in a group, which groups them again. Returns whether there are any. */
function turnRound(): boolean {
  let hasTurned = false;
  for (let at = 0; at < memberCount; at++) {
    const index = members[at];
    if (groupOf[index] === Direction.Wait) continue;
    groupOf[index] = OPPOSITES[groupOf[index]];
    things[index] = facing(things[index], groupOf[index]);
    hasTurned = true;
  }
  return hasTurned;
}

function runGroups(): void {
  for (let direction = Direction.Up; direction <= Direction.Left; direction++) {
    const count = callGroup(direction);
    if (count === 0) continue;
    decidePass(direction, count, false);
    shiftMovers();
    for (let at = 0; at < count; at++) if (isMover(drivers[at])) groupOf[drivers[at]] = Direction.Wait;
  }
}

/** STEP-4 */
function moveInTurn(): void {
  runGroups();
  if (turnRound()) runGroups();
}

function decideGroup(direction: Direction): void {
  decidePass(direction, callGroup(direction), false);
}

/** Where the first four passes of ORIG-5 send their movers, in the order of `going`. */
const firstWays = new Uint8Array(Limit.Things);

function decideSecondTries(): void {
  const count = countGoing();
  for (let at = 0; at < count; at++) firstWays[at] = wayOf[going[at]];
  for (let way = Direction.Up; way <= Direction.Left; way++) {
    for (let at = 0; at < count; at++) if (firstWays[at] === way) leftOut[going[at]] |= LeftOut.GoingThatWay;
    decideGroup(way);
    for (let at = 0; at < count; at++) leftOut[going[at]] &= ~LeftOut.GoingThatWay;
  }
}

/** ORIG-5 */
function moveJointly(): void {
  for (let way = Direction.Up; way <= Direction.Left; way++) decideGroup(way);
  for (let at = 0; at < memberCount; at++) {
    if (wayOf[members[at]] !== Direction.Wait) groupOf[members[at]] = Direction.Wait;
  }
  if (turnRound()) decideSecondTries();
  shiftMovers();
}

export function moveMovers(): void {
  memberCount = gather(Property.Move, members);
  if (memberCount === 0) return;
  for (let at = 0; at < memberCount; at++) groupOf[members[at]] = facingOf(things[members[at]]);
  if (setup.original) moveJointly();
  else moveInTurn();
}
