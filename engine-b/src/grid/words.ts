import { numbered, type Table } from "../input/fields.js";
import { Direction, Thing, Tile, Word } from "./layout.js";

/** In the order of Word and Property. */
export const WORDS: readonly string[] = [
  ..."BABA BOX DOOR FLAG FLOOR GOOP GRASS KEKE KEY LAVA LOVE ROCK SKULL TEXT WALL WATER".split(" "),
  ..."MINION DEATHRATTLE BATTLECRY ALL".split(" "),
  ..."YOU WIN STOP PUSH PULL SINK HOT MELT DEFEAT DOUBLE MOVE WEAK OPEN SHUT FLOAT SHIFT FALL".split(" "),
  ..."IS HAS AND NOT ON LONELY".split(" "),
];
export const WORD_NUMBERS: Table<number> = numbered(WORDS);

/** In the order of Direction. */
export const FACINGS: readonly string[] = ["up", "right", "down", "left"];
/** What a step in each Direction adds to a tile. */
export const OFFSETS: readonly number[] = [-Tile.Stride, 1, Tile.Stride, -1];

export function tileAt(x: number, y: number): number {
  return ((y + 1) << Tile.RowShift) + x + 1;
}

export function xOf(tile: number): number {
  return (tile & (Tile.Stride - 1)) - 1;
}

export function yOf(tile: number): number {
  return (tile >> Tile.RowShift) - 1;
}

export function tileOf(thing: number): number {
  return thing & Thing.TileMask;
}

export function facingOf(thing: number): Direction {
  return (thing & Thing.FacingMask) >> Thing.FacingShift;
}

export function kindOf(thing: number): number {
  return (thing >> Thing.KindShift) & 31;
}

/** The thing's kind as a set of one. */
export function kindBit(thing: number): number {
  // A shift takes only the low five bits of its count.
  return 1 << (thing >> Thing.KindShift);
}

/** A word's number, or a body's minion. */
export function detailOf(thing: number): number {
  return thing >> Thing.DetailShift;
}

export function facing(thing: number, direction: Direction): number {
  return (thing & ~Thing.FacingMask) | (direction << Thing.FacingShift);
}

/** A new thing that faces right. Adding a tile to it puts it there. */
export function newThing(kind: number, detail: number): number {
  return facing((detail << Thing.DetailShift) | (kind << Thing.KindShift), Direction.Right);
}

/** What conversion or HAS makes of a thing for one noun: on its tile, and facing as it does (GRID-3). */
export function madeFrom(thing: number, noun: number): number {
  return facing(newThing(noun, noun === Word.Text ? kindOf(thing) : 0), facingOf(thing)) + tileOf(thing);
}

function spellThings(): Map<string, number> {
  const spellings = new Map<string, number>();
  const spell = (name: string, thing: number): void => {
    spellings.set(name, thing);
    for (const [direction, suffix] of FACINGS.entries()) spellings.set(`${name}:${suffix}`, facing(thing, direction));
  };
  for (const [word, name] of WORDS.entries()) {
    spell(name, newThing(Word.Text, word));
    if (word < Word.Minion && word !== Word.Text) spell(name.toLowerCase(), newThing(word, 0));
  }
  return spellings;
}

/** Every way to write a THING (LVL-2). */
export const THINGS: ReadonlyMap<string, number> = spellThings();
