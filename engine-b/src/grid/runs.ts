import { Limit, Reg } from "../state/layout.js";
import { columns, setup } from "../state/memory.js";
import { Tile, Word } from "./layout.js";
import { reading, readSentences } from "./sentences.js";
import { addRule, beginRules, endRules } from "./spelled.js";
import { readStackedRun } from "./stacks.js";
import { detailOf, kindOf, tileOf } from "./words.js";

const { wordOn } = reading;
const { reg } = columns;

// GRID-4: finds the runs of words on the grid, and has each one read.

const wordTiles = new Uint16Array(Limit.Things);
/** Whether ORIG-6 holds and some tile has two different words. */
let hasStacks = false;

/** Reads the run of words that starts on this tile, if one does that is long enough for a sentence. */
function readRun(tile: number, step: number): void {
  if (wordOn[tile - step] !== Word.None || wordOn[tile + step] === Word.None) return;
  if (wordOn[tile + 2 * step] === Word.None) return;
  if (hasStacks) readStackedRun(tile, step);
  else readSentences(tile, step, addRule);
}

/** Fills `spelled`. */
export function readRuns(): void {
  const { wordOn } = reading;
  const { things } = columns;
  const count = reg[Reg.Things];
  let tiles = 0;
  hasStacks = false;
  for (let index = 0; index < count; index++) {
    const thing = things[index];
    if (kindOf(thing) !== Word.Text) continue;
    const tile = tileOf(thing);
    if (wordOn[tile] === Word.None) wordTiles[tiles++] = tile;
    else if (wordOn[tile] !== detailOf(thing)) hasStacks = setup.original;
    wordOn[tile] = detailOf(thing);
  }
  beginRules();
  for (let index = 0; index < tiles; index++) {
    readRun(wordTiles[index], 1);
    readRun(wordTiles[index], Tile.Stride);
  }
  endRules();
  for (let index = 0; index < tiles; index++) wordOn[wordTiles[index]] = Word.None;
}
