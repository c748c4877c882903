import { Limit, type Logged, Reg } from "../state/layout.js";
import { log } from "../state/log.js";
import { columns } from "../state/memory.js";
import { Thing, Tile, Word } from "./layout.js";
import { detailOf, kindBit, kindOf, tileOf } from "./words.js";

const { id, reg, things } = columns;

/** Which views of `things` are out of date. They are no part of the position, and are rebuilt when next read. */
export const stale = {
  tiles: true,
  rules: true,
  properties: true,
  /** Things have moved, which outdates their properties only if a rule has conditions. */
  company: true,
};

export function thingsChanged(): void {
  stale.tiles = true;
  stale.rules = true;
  stale.properties = true;
}

/** Notes that a thing came or went. */
function thingChanged(thing: number): void {
  stale.tiles = true;
  stale.properties = true;
  if (kindOf(thing) === Word.Text) stale.rules = true;
}

// Each tile's things as a linked list, oldest first, and the set of their kinds. Valid after indexTiles.
const firstOn = new Int16Array(Tile.Count).fill(Thing.None);
const nextOnTile = new Int16Array(Limit.Things);
const kindsOn = new Int32Array(Tile.Count);

export const tileIndex = { firstOn, nextOnTile, kindsOn };

/** The tiles that the index has entries for, so that clearing it does not cost the grid's area. */
const indexedTiles = new Uint16Array(Limit.Things);
let indexedCount = 0;

/** At least the kinds that share a tile with another thing. That rules out hazards and a win for most steps. */
let kindsInCompany = 0;

export function indexTiles(): void {
  if (stale.tiles) rebuildIndex();
}

function rebuildIndex(): void {
  const { firstOn, nextOnTile, kindsOn } = tileIndex;
  const { things } = columns;
  const tiles = indexedTiles;
  stale.tiles = false;
  for (let index = indexedCount - 1; index >= 0; index--) {
    const tile = tiles[index];
    firstOn[tile] = Thing.None;
    kindsOn[tile] = 0;
  }
  indexedCount = reg[Reg.Things];
  let inCompany = 0;
  for (let index = indexedCount - 1; index >= 0; index--) {
    const thing = things[index];
    const tile = tileOf(thing);
    const next = firstOn[tile];
    const kinds = kindsOn[tile] | kindBit(thing);
    tiles[index] = tile;
    nextOnTile[index] = next;
    firstOn[tile] = index;
    kindsOn[tile] = kinds;
    if (next !== Thing.None) inCompany |= kinds;
  }
  kindsInCompany = inCompany;
}

function unlink(index: number, tile: number): void {
  if (firstOn[tile] === index) firstOn[tile] = nextOnTile[index];
  let remaining = 0;
  for (let other = firstOn[tile]; other !== Thing.None; other = nextOnTile[other]) {
    if (nextOnTile[other] === index) nextOnTile[other] = nextOnTile[index];
    remaining |= kindBit(things[other]);
  }
  kindsOn[tile] = remaining;
}

function link(index: number, tile: number): void {
  let older: number = Thing.None;
  let younger = firstOn[tile];
  for (; younger !== Thing.None && younger < index; younger = nextOnTile[younger]) older = younger;
  kindsOn[tile] |= kindBit(things[index]);
  if (firstOn[tile] !== Thing.None) kindsInCompany |= kindsOn[tile];
  nextOnTile[index] = younger;
  if (older === Thing.None) firstOn[tile] = index;
  else nextOnTile[older] = index;
  indexedTiles[index] = tile;
}

/** Relinking a thing costs the height of two stacks, so for more movers than this the index is rebuilt instead. */
const MOST_RELINKED = 8;

/** Gives a thing another tile and facing. `moveCount` is how many things move with it. */
export function moveThing(index: number, moved: number, moveCount: number): void {
  const from = tileOf(things[index]);
  things[index] = moved;
  stale.company = true;
  if (kindOf(moved) === Word.Text) stale.rules = true;
  if (moveCount > MOST_RELINKED) stale.tiles = true;
  if (stale.tiles) return;
  unlink(index, from);
  link(index, tileOf(moved));
}

/** False if no thing of the first kinds shares a tile with another thing of the second. Leaves the tiles indexed. */
export function mayMeet(first: number, second: number): boolean {
  indexTiles();
  return (first & kindsInCompany) !== 0 && (second & kindsInCompany) !== 0;
}

/** GRID-2 */
export function isGridFull(): boolean {
  return reg[Reg.Things] === Limit.Things;
}

export function addThing(thing: number): void {
  things[reg[Reg.Things]++] = thing;
  thingChanged(thing);
}

/** Leaves a hole, which `sweep` closes. No thing is 0, since no thing is on tile 0. */
export function removeThing(index: number): void {
  thingChanged(things[index]);
  things[index] = 0;
}

/** For each index before the last sweep, the index after it; Thing.None for a hole. */
const sweptTo = new Int16Array(2 * Limit.Things);

export function indexAfterSweep(index: number): number {
  return sweptTo[index];
}

export function sweep(): void {
  const { things } = columns;
  const count = reg[Reg.Things];
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const thing = things[index];
    sweptTo[index] = thing === 0 ? Thing.None : kept;
    if (thing !== 0) things[kept++] = thing;
  }
  reg[Reg.Things] = kept;
}

/** The id goes along for a body, whose entity may be another card's by the time the log is printed. */
export function logThing(kind: Logged, thing: number, nouns = 0): void {
  log(kind, thing, id[detailOf(thing)], nouns);
}
