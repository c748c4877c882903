import { Property, Rule, Thing, Word } from "../grid/layout.js";
import { isCancelled, readRules, ruleMasks } from "../grid/rules.js";
import { spelled } from "../grid/sentences.js";
import { indexTiles, tileIndex } from "../grid/things.js";
import { detailOf, FACINGS, facingOf, kindBit, tileAt, WORDS } from "../grid/words.js";
import { columns, setup } from "../state/memory.js";
import { putThing, WORD_PHRASES } from "./names.js";
import { endCell, type Phrase, phrase, position, put, putEmptyCell, takePhrase } from "./writer.js";

const { kindsThatAre } = ruleMasks;
const { firstOn, nextOnTile } = tileIndex;
const { id, things } = columns;

const GRID = phrase("\nGrid:");
const RULES = phrase("\nRules:");
const LINE = phrase("\n  ");
const EMPTY = phrase(".");
const PLUS = phrase("+");
const FACING_PHRASES = FACINGS.map((name) => phrase(`:${name}`));
const [IS, HAS, NOT, CANCELLED] = [" IS ", " HAS ", "NOT ", " (cancelled)"].map(phrase);

function putCell(tile: number): void {
  let index = firstOn[tile];
  if (index === Thing.None) put(EMPTY);
  while (index !== Thing.None) {
    const thing = things[index];
    putThing(thing, id[detailOf(thing)]);
    if (kindBit(thing) & kindsThatAre[Property.Move]) put(FACING_PHRASES[facingOf(thing)]);
    index = nextOnTile[index];
    if (index !== Thing.None) put(PLUS);
  }
}

function putRow(y: number): void {
  put(LINE);
  const last = tileAt(setup.width - 1, y);
  for (let tile = tileAt(0, y); tile < last; tile++) {
    if (firstOn[tile] === Thing.None) {
      putEmptyCell();
      continue;
    }
    const start = position();
    putCell(tile);
    endCell(start);
  }
  putCell(last);
}

const SORTED_WORDS = WORDS.toSorted();
const WORD_RANKS = WORDS.map((word) => SORTED_WORDS.indexOf(word));

/** A space sorts before every letter, so rules sort word by word. A term is two words' ranks, 6 bits each. */
function termRank(term: number): number {
  const rank = WORD_RANKS[term & Rule.WordMask];
  return term & Rule.Not ? (WORD_RANKS[Word.Not] << 6) | rank : rank << 6;
}

function ruleRank(rule: number): number {
  return (termRank(rule >> Rule.SubjectShift) << 13) | (rule & Rule.Has ? 0 : 1 << 12) | termRank(rule);
}

function putTerm(term: number): void {
  if (term & Rule.Not) put(NOT);
  put(WORD_PHRASES[term & Rule.WordMask]);
}

/** One line for each rule of the last reading. */
export function putRules(): void {
  let previous: number | undefined;
  for (const rule of spelled.rules
    .slice(0, spelled.count)
    .sort((first, second) => ruleRank(first) - ruleRank(second))) {
    if (rule === previous) continue;
    previous = rule;
    put(LINE);
    putTerm(rule >> Rule.SubjectShift);
    put(rule & Rule.Has ? HAS : IS);
    putTerm(rule);
    if (isCancelled(rule)) put(CANCELLED);
  }
}

// Most commands leave the rules as they are, so their text is kept.
let rulesText: Phrase;
let printedEdition: number | undefined;

/** OUT-2 */
export function putGrid(): void {
  readRules();
  indexTiles();
  put(GRID);
  for (let y = 0; y < setup.height; y++) putRow(y);
  if (printedEdition !== spelled.edition) {
    printedEdition = spelled.edition;
    const start = position();
    put(RULES);
    putRules();
    rulesText = takePhrase(start);
  }
  put(rulesText);
}
