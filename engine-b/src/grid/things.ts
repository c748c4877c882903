import { Limit, type Logged, Reg } from "../state/layout.js";
import { log } from "../state/log.js";
import { id, reg, things } from "../state/memory.js";
import { Thing, Tile, Word } from "./layout.js";
import { detailOf, kindBit, kindOf, tileOf } from "./words.js";

/** Which views of `things` are out of date. They are no part of the position, and are rebuilt when next read. */
export const stale = { tiles: true, rules: true };

export function thingsChanged(): void {
  stale.tiles = true;
  stale.rules = true;
}

/** Notes that a thing came, went or moved. */
export function thingChanged(thing: number): void {
  stale.tiles = true;
  if (kindOf(thing) === Word.Text) stale.rules = true;
}

// Each tile's things as a linked list, oldest first, and the set of their kinds. Valid after indexTiles.
export const firstOn: Int16Array = new Int16Array(Tile.Count).fill(Thing.None);
export const nextOnTile: Int16Array = new Int16Array(Limit.Things);
export const kindsOn: Int32Array = new Int32Array(Tile.Count);

/** The tiles that the index has entries for, so that clearing it does not cost the grid's area. */
const indexedTiles = new Uint16Array(Limit.Things);
let indexedCount = 0;

export function indexTiles(): void {
  if (stale.tiles) rebuildIndex();
}

function rebuildIndex(): void {
  stale.tiles = false;
  for (let index = 0; index < indexedCount; index++) {
    firstOn[indexedTiles[index]] = Thing.None;
    kindsOn[indexedTiles[index]] = 0;
  }
  indexedCount = reg[Reg.Things];
  for (let index = indexedCount - 1; index >= 0; index--) {
    const thing = things[index];
    const tile = tileOf(thing);
    indexedTiles[index] = tile;
    nextOnTile[index] = firstOn[tile];
    firstOn[tile] = index;
    kindsOn[tile] |= kindBit(thing);
  }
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

export function sweep(): void {
  const count = reg[Reg.Things];
  let kept = 0;
  for (let index = 0; index < count; index++) if (things[index] !== 0) things[kept++] = things[index];
  reg[Reg.Things] = kept;
}

/** The id goes along for a body, whose entity may be another card's by the time the log is printed. */
export function logThing(kind: Logged, thing: number, nouns = 0): void {
  log(kind, thing, id[detailOf(thing)], nouns);
}
