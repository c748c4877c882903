import { Limit } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { Thing, Word } from "./layout.js";
import { reading, readSentences } from "./sentences.js";
import { addRule } from "./spelled.js";
import { indexTiles, tileIndex } from "./things.js";
import { detailOf, kindOf } from "./words.js";

const { wordOn } = reading;
const { firstOn, nextOnTile } = tileIndex;
const { things } = columns;

// ORIG-6: a run with stacks of words is read once for each way of taking one word from each tile.

interface Stack {
  readonly tile: number;
  /** Distinct, and the youngest first. */
  readonly words: readonly number[];
}

function stackOn(tile: number): Stack {
  const words = [wordOn[tile]];
  for (let index = firstOn[tile]; index !== Thing.None; index = nextOnTile[index]) {
    const thing = things[index];
    if (kindOf(thing) === Word.Text && !words.includes(detailOf(thing))) words.push(detailOf(thing));
  }
  return { tile, words };
}

/** How often one run has given a rule. */
interface Tally {
  /** The last reading that gave it, and how often that one did. */
  reading: number;
  times: number;
  most: number;
}

const tallies = new Map<number, Tally>();
let presentReading = 0;

/** GRID-11: a run spells a rule as often as the reading that gives it most. */
function tallyRule(rule: number): void {
  let tally = tallies.get(rule);
  if (!tally) {
    tally = { reading: presentReading, times: 0, most: 0 };
    tallies.set(rule, tally);
  }
  tally.times = tally.reading === presentReading ? tally.times + 1 : 1;
  tally.reading = presentReading;
  if (tally.times > tally.most) {
    tally.most++;
    addRule(rule);
  }
}

/** A reading's number has one digit for each stack. Reading 0 is that of the youngest words. */
function takeWords(stacks: readonly Stack[], number: number): void {
  let rest = number;
  for (const { tile, words } of stacks) {
    wordOn[tile] = words[rest % words.length];
    rest = (rest / words.length) | 0;
  }
}

export function readStackedRun(start: number, step: number): void {
  indexTiles();
  const stacks: Stack[] = [];
  let readings = 1;
  for (let tile = start; wordOn[tile] !== Word.None; tile += step) {
    if (nextOnTile[firstOn[tile]] === Thing.None) continue;
    const stack = stackOn(tile);
    if (stack.words.length > 1) stacks.push(stack);
    readings *= stack.words.length;
  }
  if (readings === 1 || readings > Limit.Readings) {
    readSentences(start, step, addRule);
    return;
  }
  // Counting down leaves the youngest words in place for the runs that cross this one.
  for (presentReading = readings - 1; presentReading >= 0; presentReading--) {
    takeWords(stacks, presentReading);
    readSentences(start, step, tallyRule);
  }
  if (tallies.size > 0) tallies.clear();
}
