import { Limit } from "../state/layout.js";
import { columns, setup } from "../state/memory.js";
import { type Direction, Is, Property, Sort, Thing, Tile } from "./layout.js";
import { judged } from "./properties.js";
import { ruleMasks } from "./rules.js";
import { tileIndex } from "./things.js";
import { OFFSETS, tileOf, xOf, yOf } from "./words.js";

const { kindsThatMayBe } = ruleMasks;
const { propertiesOf } = judged;
const { firstOn, kindsOn, nextOnTile } = tileIndex;
const { things } = columns;

// STEP-2: finds the movers of one pass, on a grid that is judged and indexed. Nothing moves here.

const drivers = new Uint16Array(Limit.Things);
const movers = new Uint16Array(Limit.Things);
/** A set of LeftOut bits for each thing. */
const leftOut = new Uint8Array(Limit.Things);

export const passLists = { drivers, movers, leftOut };

// Passes are numbered, and each note below holds the number of the pass that made it, so none needs clearing.
let pass = 0;
const drivesIn = new Float64Array(Limit.Things);
const movesIn = new Float64Array(Limit.Things);
/** For a WEAK thing that is pushed and cannot move. */
const squeezedIn = new Float64Array(Limit.Things);
const pulledIn = new Float64Array(Tile.Count);
// Each Sort of thing meets a tile differently, so these have an entry for each: see `approach`.
const triedIn = new Float64Array(Sort.Count * Tile.Count);
const canBeEntered = new Uint8Array(Sort.Count * Tile.Count);
const pushedIn = new Float64Array(Sort.Count * Tile.Count);

/** STEP-3, ORIG-2: for each Sort, the set of the sorts that it ignores. */
function ignoringTable(original: boolean): number[] {
  return Array.from({ length: Sort.Count }, (_, sort) => {
    const ignored = (sort & Sort.Open ? Sort.Shut : 0) | (original && sort & Sort.Shut ? Sort.Open : 0);
    let sorts = 0;
    for (let other = 0; other < Sort.Count; other++) {
      const sharesLayer = (sort & Sort.Float) === (other & Sort.Float);
      if (other & ignored && sharesLayer) sorts |= 1 << other;
    }
    return sorts;
  });
}

const [SPELLGRID_IGNORING, ORIGINAL_IGNORING] = [false, true].map(ignoringTable);

let ignoring = SPELLGRID_IGNORING;
/** Is.Weak if such things block nothing (ORIG-1), or else 0. */
let brittle = 0;
let offset = 0;
let moverCount = 0;

function sortOf(index: number): Sort {
  return (propertiesOf[index] >> Property.Open) & (Sort.Count - 1);
}

/** For a thing and one on the tile ahead of it. */
export function ignores(index: number, other: number): boolean {
  return (ignoring[sortOf(index)] & (1 << sortOf(other))) !== 0;
}

function approach(index: number, tile: number): number {
  return sortOf(index) * Tile.Count + tile;
}

function isSolid(index: number): boolean {
  return (propertiesOf[index] & Is.Solid) !== 0 && (propertiesOf[index] & brittle) === 0 && leftOut[index] === 0;
}

function isOnGrid(tile: number): boolean {
  return xOf(tile) >= 0 && xOf(tile) < setup.width && yOf(tile) >= 0 && yOf(tile) < setup.height;
}

function yieldsTo(index: number, tile: number): boolean {
  for (let other = firstOn[tile]; other !== Thing.None; other = nextOnTile[other]) {
    if (!isSolid(other) || ignores(index, other)) continue;
    if (((propertiesOf[other] & Is.Push) === 0 && drivesIn[other] !== pass) || !canMove(other)) return false;
  }
  return true;
}

function canMove(index: number): boolean {
  const ahead = tileOf(things[index]) + offset;
  if (firstOn[ahead] === Thing.None) return isOnGrid(ahead);
  const note = approach(index, ahead);
  if (triedIn[note] !== pass) {
    triedIn[note] = pass;
    canBeEntered[note] = Number(yieldsTo(index, ahead));
  }
  return canBeEntered[note] !== 0;
}

function addMover(index: number): void {
  if (movesIn[index] === pass || leftOut[index] !== 0) return;
  movesIn[index] = pass;
  movers[moverCount++] = index;
  // Fewer things stay on its tile now, so more may be pulled onto it.
  pulledIn[tileOf(things[index])] = 0;
}

function pushAhead(mover: number): void {
  const ahead = tileOf(things[mover]) + offset;
  if ((kindsOn[ahead] & kindsThatMayBe[Property.Push]) === 0 || pushedIn[approach(mover, ahead)] === pass) return;
  pushedIn[approach(mover, ahead)] = pass;
  for (let index = firstOn[ahead]; index !== Thing.None; index = nextOnTile[index]) {
    if ((propertiesOf[index] & Is.Push) === 0 || ignores(mover, index)) continue;
    if (propertiesOf[index] & brittle && !canMove(index)) squeezedIn[index] = pass;
    else addMover(index);
  }
}

/** For a tile that holds a mover. */
function pullOnto(tile: number): void {
  const behind = tile - offset;
  if ((kindsOn[behind] & kindsThatMayBe[Property.Pull]) === 0 || pulledIn[tile] === pass) return;
  pulledIn[tile] = pass;
  let stayingSorts = 0;
  for (let index = firstOn[tile]; index !== Thing.None; index = nextOnTile[index]) {
    if (movesIn[index] !== pass && isSolid(index)) stayingSorts |= 1 << sortOf(index);
  }
  for (let index = firstOn[behind]; index !== Thing.None; index = nextOnTile[index]) {
    if (propertiesOf[index] & Is.Pull && (stayingSorts & ~ignoring[sortOf(index)]) === 0) addMover(index);
  }
}

/** Lists in `movers` the movers for the first `driverCount` of `drivers`, and returns how many there are. */
export function findMovers(direction: Direction, driverCount: number): number {
  pass++;
  offset = OFFSETS[direction];
  ignoring = setup.original ? ORIGINAL_IGNORING : SPELLGRID_IGNORING;
  brittle = setup.original ? Is.Weak : 0;
  moverCount = 0;
  for (let at = 0; at < driverCount; at++) drivesIn[drivers[at]] = pass;
  for (let at = 0; at < driverCount; at++) if (canMove(drivers[at])) addMover(drivers[at]);
  // This also visits the movers that it adds.
  for (let at = 0; at < moverCount; at++) {
    pushAhead(movers[at]);
    pullOnto(tileOf(things[movers[at]]));
  }
  return moverCount;
}

// These three describe the last pass.

export function isMover(index: number): boolean {
  return movesIn[index] === pass;
}

export function isDriver(index: number): boolean {
  return drivesIn[index] === pass;
}

export function isSqueezed(index: number): boolean {
  return squeezedIn[index] === pass;
}
