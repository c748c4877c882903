import { Limit, Reg } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { Rule, Tile, Word } from "./layout.js";
import { detailOf, kindOf, tileOf } from "./words.js";

const { reg, things } = columns;

// GRID-4 and GRID-5: from the words on the grid to a list of rules.

/** The youngest word of each tile while a reading lasts; Word.None everywhere otherwise. */
const wordOn = new Uint8Array(Tile.Count).fill(Word.None);
const wordTiles = new Uint16Array(Limit.Things);

/** The rules of the last reading, with repeats, and a number that changes whenever they do. */
export const spelled: { readonly rules: number[]; count: number; edition: number } = {
  rules: [],
  count: 0,
  edition: 0,
};
let ruleCount = 0;

function addRule(rule: number): void {
  if (spelled.rules[ruleCount] !== rule) spelled.edition++;
  spelled.rules[ruleCount++] = rule;
}

/** The terms of the sentence being read: its subjects, then its predicates or holdings. */
const terms = new Uint8Array(Limit.Side);
let termCount = 0;
let lastTermAt = 0;

/**
 * Reads the longest `term (AND term)*` of words below `wordLimit`.
 * @returns the tile after it, which is `start` if there is no term.
 */
function readTerms(start: number, step: number, wordLimit: Word): number {
  let end = start;
  for (let termAt = start; ; termAt = end + step) {
    let at = termAt;
    let negation = 0;
    for (; wordOn[at] === Word.Not; at += step) negation ^= Rule.Not;
    if (wordOn[at] >= wordLimit) return end;
    terms[termCount++] = wordOn[at] | negation;
    lastTermAt = termAt;
    end = at + step;
    if (wordOn[end] !== Word.And) return end;
  }
}

/** Tries a sentence at `start`, and returns where reading resumes. */
function readSentence(start: number, step: number): number {
  termCount = 0;
  const verbAt = readTerms(start, step, Word.FirstProperty);
  const subjects = termCount;
  const verb = wordOn[verbAt];
  if (subjects === 0 || (verb !== Word.Is && verb !== Word.Has)) return start + step;
  readTerms(verbAt + step, step, verb === Word.Is ? Word.Is : Word.FirstProperty);
  if (termCount === subjects) return start + step;
  for (let subject = 0; subject < subjects; subject++) {
    const head = (verb === Word.Has ? Rule.Has : 0) | (terms[subject] << Rule.SubjectShift);
    for (let last = subjects; last < termCount; last++) addRule(head | terms[last]);
  }
  return lastTermAt;
}

/** Reads the run of words that starts on this tile, if one does. */
function readRun(tile: number, step: number): void {
  if (wordOn[tile - step] !== Word.None) return;
  let at = tile;
  while (wordOn[at] !== Word.None && wordOn[at + step] !== Word.None) at = readSentence(at, step);
}

export function readSentences(): void {
  const count = reg[Reg.Things];
  let tiles = 0;
  for (let index = 0; index < count; index++) {
    const thing = things[index];
    if (kindOf(thing) !== Word.Text) continue;
    const tile = tileOf(thing);
    if (wordOn[tile] === Word.None) wordTiles[tiles++] = tile;
    wordOn[tile] = detailOf(thing);
  }
  ruleCount = 0;
  for (let index = 0; index < tiles; index++) {
    readRun(wordTiles[index], 1);
    readRun(wordTiles[index], Tile.Stride);
  }
  for (let index = 0; index < tiles; index++) wordOn[wordTiles[index]] = Word.None;
  if (spelled.count !== ruleCount) spelled.edition++;
  spelled.count = ruleCount;
}
