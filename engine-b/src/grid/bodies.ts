import { CardType } from "../cards/ops.js";
import { Logged, Reg } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { Property, Thing, Tile, Word } from "./layout.js";
import { gather } from "./properties.js";
import { readRules } from "./rules.js";
import { addThing, isGridFull, logThing, removeThing, sweep } from "./things.js";
import { newThing, tileOf } from "./words.js";

const { definition, lastTile, reg, things } = columns;

/** The search starts at the young end, where bodies mostly are. */
function bodyOf(minion: number): number {
  const body = newThing(Word.Minion, minion) >> Thing.KindShift;
  let index = reg[Reg.Things] - 1;
  while (index !== Thing.None && things[index] >> Thing.KindShift !== body) index--;
  return index;
}

/** With no tile, or at the limit of things, the minion gets none. */
export function addBody(minion: number, tile: number): void {
  if (tile !== Tile.None && !isGridFull()) addThing(newThing(Word.Minion, minion) + tile);
}

/** BODY-1 */
export function removeBody(minion: number): void {
  const index = bodyOf(minion);
  if (index === Thing.None) return;
  lastTile[minion] = tileOf(things[index]);
  removeThing(index);
  sweep();
}

const oldestYou = new Uint16Array(1);

/** The tile of the oldest thing that is YOU. */
export function tileOfYou(): number {
  readRules();
  return gather(Property.You, oldestYou) === 0 ? Tile.None : tileOf(things[oldestYou[0]]);
}

/** BODY-2 */
export function tileOfSource(source: number): number {
  if (definition[source].type !== CardType.Minion) return tileOfYou();
  const index = bodyOf(source);
  return index === Thing.None ? lastTile[source] : tileOf(things[index]);
}

/** BODY-4 */
export function spawnText(source: number, word: number): void {
  const tile = tileOfSource(source);
  if (tile === Tile.None || isGridFull()) return;
  const thing = newThing(Word.Text, word) + tile;
  addThing(thing);
  logThing(Logged.Spawned, thing);
}
