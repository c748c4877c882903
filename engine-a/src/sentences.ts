// From word tiles to rules (GRID-4, GRID-5).
import { type Grid, perTile, type Tile } from "./grid.js";
import { NOUNS, type Noun, PROPERTIES, type Word } from "./words.js";

export type Verb = "IS" | "HAS";

export interface Rule {
  subject: Noun;
  notSubject: boolean;
  verb: Verb;
  negative: boolean;
  word: Word;
}

/** A row or column, and the word that is read on each tile of the grid. */
interface Line {
  tiles: Tile[];
  youngest: (Word | undefined)[];
}

/** A subject, predicate or holding: `NOT* word`, from `start` up to but without `end`. */
interface Term {
  word: Word;
  not: boolean;
  start: number;
  end: number;
}

const A_NOUN = new Set<Word>(NOUNS);
const A_NOUN_OR_PROPERTY = new Set<Word>([...NOUNS, ...PROPERTIES]);

function wordAt({ tiles, youngest }: Line, at: number): Word | undefined {
  return at >= 0 && at < tiles.length ? youngest[tiles[at].index] : undefined;
}

function isVerb(word: string | undefined): word is Verb {
  return word === "IS" || word === "HAS";
}

function readTerm(line: Line, start: number, allowed: Set<Word>): Term | undefined {
  let at = start;
  while (wordAt(line, at) === "NOT") at++;
  const word = wordAt(line, at);
  if (word === undefined || !allowed.has(word)) return undefined;
  return { word, not: (at - start) % 2 === 1, start, end: at + 1 };
}

/** The longest `term (AND term)*`. */
function readTerms(line: Line, start: number, allowed: Set<Word>): Term[] | undefined {
  let term = readTerm(line, start, allowed);
  if (!term) return undefined;
  const terms = [term];
  while (wordAt(line, term.end) === "AND") {
    term = readTerm(line, term.end + 1, allowed);
    if (!term) break;
    terms.push(term);
  }
  return terms;
}

/** Adds the rules of the sentence that starts here, if one does, and returns where reading resumes. */
function readSentence(line: Line, start: number, rules: Rule[]): number | undefined {
  const subjects = readTerms(line, start, A_NOUN);
  if (!subjects) return undefined;
  const { end } = subjects[subjects.length - 1];
  const verb = wordAt(line, end);
  if (!isVerb(verb)) return undefined;
  const predicates = readTerms(line, end + 1, verb === "IS" ? A_NOUN_OR_PROPERTY : A_NOUN);
  if (!predicates) return undefined;
  for (const subject of subjects) {
    for (const { word, not } of predicates) {
      rules.push({ subject: subject.word as Noun, notSubject: subject.not, verb, negative: not, word });
    }
  }
  return predicates[predicates.length - 1].start;
}

/** Reads the run of words that starts here, if one does. Its last two words are too few to start a sentence. */
function readRun(line: Line, first: number, rules: Rule[]): void {
  if (wordAt(line, first - 1) !== undefined) return;
  let start = first;
  while (wordAt(line, start + 1) !== undefined && wordAt(line, start + 2) !== undefined) {
    start = readSentence(line, start, rules) ?? start + 1;
  }
}

/** Every rule that the grid spells, repeats included. */
export function spelledRules(grid: Grid): Rule[] {
  const youngest = perTile<Word>(grid);
  const withWord: Tile[] = [];
  for (const { kind, label, tile } of grid.things) {
    if (kind !== "TEXT") continue;
    if (youngest[tile.index] === undefined) withWord.push(tile);
    youngest[tile.index] = label as Word;
  }
  const rules: Rule[] = [];
  for (const { x, y } of withWord) {
    readRun({ tiles: grid.rows[y], youngest }, x, rules);
    readRun({ tiles: grid.columns[x], youngest }, y, rules);
  }
  return rules;
}
