import { Limit, Reg } from "../state/layout.js";
import { columns, setup } from "../state/memory.js";
import { Direction, Property, Thing, Tile } from "./layout.js";
import { ruleMasks } from "./rules.js";
import { indexTiles, shiftThings, tileIndex } from "./things.js";
import { facing, facingOf, kindBit, tileOf, xOf, yOf } from "./words.js";

const { kindsThatAre } = ruleMasks;
const { firstOn, kindsOn, nextOnTile } = tileIndex;
const { reg, things } = columns;

/** By Direction. */
const OFFSETS: readonly number[] = [-Tile.Stride, 1, Tile.Stride, -1];
const OPPOSITES: readonly Direction[] = [Direction.Down, Direction.Left, Direction.Up, Direction.Right];

// Passes are numbered, and each note below holds the number of the pass that made it, so none needs clearing.
let pass = 0;
const drivesIn = new Float64Array(Limit.Things);
const movesIn = new Float64Array(Limit.Things);
const pulledIn = new Float64Array(Tile.Count);
// An OPEN thing meets a tile differently (STEP-3), so these have two entries a tile: see `approach`.
const judgedIn = new Float64Array(2 * Tile.Count);
const canBeEntered = new Uint8Array(2 * Tile.Count);
const pushedIn = new Float64Array(2 * Tile.Count);

const drivers = new Uint16Array(Limit.Things);
const movers = new Uint16Array(Limit.Things);
let moverCount = 0;
let offset = 0;
let solid = 0;

function isOpen(thing: number): boolean {
  return (kindBit(thing) & kindsThatAre[Property.Open]) !== 0;
}

/** The kinds that a thing does not ignore. */
function heededBy(thing: number): number {
  return isOpen(thing) ? ~kindsThatAre[Property.Shut] : ~0;
}

function approach(thing: number, tile: number): number {
  return isOpen(thing) ? Tile.Count + tile : tile;
}

function isOnGrid(tile: number): boolean {
  return xOf(tile) >= 0 && xOf(tile) < setup.width && yOf(tile) >= 0 && yOf(tile) < setup.height;
}

function yields(tile: number, obstacles: number): boolean {
  for (let index = firstOn[tile]; index !== Thing.None; index = nextOnTile[index]) {
    const kind = kindBit(things[index]);
    if ((kind & obstacles) === 0) continue;
    if (((kind & kindsThatAre[Property.Push]) === 0 && drivesIn[index] !== pass) || !canMove(things[index]))
      return false;
  }
  return true;
}

function canMove(thing: number): boolean {
  const ahead = tileOf(thing) + offset;
  if (firstOn[ahead] === Thing.None) return isOnGrid(ahead);
  const note = approach(thing, ahead);
  if (judgedIn[note] !== pass) {
    judgedIn[note] = pass;
    canBeEntered[note] = Number(yields(ahead, solid & heededBy(thing)));
  }
  return canBeEntered[note] !== 0;
}

function addMover(index: number): void {
  if (movesIn[index] === pass) return;
  movesIn[index] = pass;
  movers[moverCount++] = index;
}

function pushAhead(mover: number): void {
  const ahead = tileOf(mover) + offset;
  const pushed = kindsOn[ahead] & kindsThatAre[Property.Push] & heededBy(mover);
  if (pushed === 0 || pushedIn[approach(mover, ahead)] === pass) return;
  pushedIn[approach(mover, ahead)] = pass;
  for (let index = firstOn[ahead]; index !== Thing.None; index = nextOnTile[index]) {
    if (kindBit(things[index]) & pushed) addMover(index);
  }
}

/** For a tile that holds a mover. */
function pullOnto(tile: number): void {
  const behind = tile - offset;
  const pulled = kindsOn[behind] & kindsThatAre[Property.Pull];
  if (pulled === 0 || pulledIn[tile] === pass) return;
  pulledIn[tile] = pass;
  let staying = 0;
  for (let index = firstOn[tile]; index !== Thing.None; index = nextOnTile[index]) {
    if (movesIn[index] !== pass) staying |= kindBit(things[index]) & solid;
  }
  for (let index = firstOn[behind]; index !== Thing.None; index = nextOnTile[index]) {
    if (kindBit(things[index]) & pulled && (staying & heededBy(things[index])) === 0) addMover(index);
  }
  // Fewer things may stay behind now, so that tile is worth another look.
  pulledIn[behind] = 0;
}

/** STEP-2, for the first `driverCount` of `drivers`. */
function runPass(direction: Direction, driverCount: number): void {
  if (driverCount === 0) return;
  indexTiles();
  pass++;
  offset = OFFSETS[direction];
  solid = kindsThatAre[Property.Push] | kindsThatAre[Property.Stop] | kindsThatAre[Property.Pull];
  moverCount = 0;
  for (let at = 0; at < driverCount; at++) drivesIn[drivers[at]] = pass;
  for (let at = 0; at < driverCount; at++) if (canMove(things[drivers[at]])) addMover(drivers[at]);
  // Both loops also visit the movers that they add. A pulled thing never pushes.
  for (let at = 0; at < moverCount; at++) pushAhead(things[movers[at]]);
  for (let at = 0; at < moverCount; at++) pullOnto(tileOf(things[movers[at]]));
  shiftThings(movers, moverCount, direction, offset);
}

/** Lists the things that have a property, and returns how many there are. */
function gather(property: Property, into: Uint16Array): number {
  const wanted = kindsThatAre[property];
  if (wanted === 0) return 0;
  const count = reg[Reg.Things];
  let found = 0;
  for (let index = 0; index < count; index++) if (kindBit(things[index]) & wanted) into[found++] = index;
  return found;
}

export function moveYou(direction: Direction): void {
  const count = gather(Property.You, drivers);
  runPass(direction, count);
  for (let at = 0; at < count; at++) things[drivers[at]] = facing(things[drivers[at]], direction);
}

const members = new Uint16Array(Limit.Things);
/** For each MOVE thing, the direction of its group; Wait once it has moved in that group's pass. */
const groupOf = new Uint8Array(Limit.Things);

function runGroups(memberCount: number): void {
  for (let direction = Direction.Up; direction <= Direction.Left; direction++) {
    let count = 0;
    for (let at = 0; at < memberCount; at++) if (groupOf[members[at]] === direction) drivers[count++] = members[at];
    runPass(direction, count);
    for (let at = 0; at < count; at++) if (movesIn[drivers[at]] === pass) groupOf[drivers[at]] = Direction.Wait;
  }
}

/** STEP-4 */
export function moveMovers(): void {
  const count = gather(Property.Move, members);
  if (count === 0) return;
  for (let at = 0; at < count; at++) groupOf[members[at]] = facingOf(things[members[at]]);
  runGroups(count);
  for (let at = 0; at < count; at++) {
    const index = members[at];
    if (groupOf[index] === Direction.Wait) continue;
    groupOf[index] = OPPOSITES[groupOf[index]];
    things[index] = facing(things[index], groupOf[index]);
  }
  runGroups(count);
}
