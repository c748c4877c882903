// From word tiles to rules (GRID-4, GRID-5).
import type { Grid, Tile } from "./grid.js";
import { NOUNS, type Noun, PROPERTIES, type Word } from "./words.js";

export type Verb = "IS" | "HAS";

export interface Rule {
  subject: Noun;
  notSubject: boolean;
  verb: Verb;
  negative: boolean;
  word: Word;
}

/** The word that is read on each tile of a row or column. No sentence crosses a tile without one. */
type Line = (string | undefined)[];

/** A subject, predicate or holding: `NOT* word`, from `start` up to but without `end`. */
interface Term {
  word: Word;
  not: boolean;
  start: number;
  end: number;
}

const A_NOUN = new Set<string | undefined>(NOUNS);
const A_NOUN_OR_PROPERTY = new Set<string | undefined>([...NOUNS, ...PROPERTIES]);

function isVerb(word: string | undefined): word is Verb {
  return word === "IS" || word === "HAS";
}

function readTerm(line: Line, start: number, allowed: Set<string | undefined>): Term | undefined {
  let at = start;
  while (line[at] === "NOT") at++;
  if (!allowed.has(line[at])) return undefined;
  return { word: line[at] as Word, not: (at - start) % 2 === 1, start, end: at + 1 };
}

/** The longest `term (AND term)*`. */
function readTerms(line: Line, start: number, allowed: Set<string | undefined>): Term[] {
  const terms: Term[] = [];
  let term = readTerm(line, start, allowed);
  while (term) {
    terms.push(term);
    term = line[term.end] === "AND" ? readTerm(line, term.end + 1, allowed) : undefined;
  }
  return terms;
}

/** Adds the rules of the sentence that starts here, if one does, and returns where reading resumes. */
function readSentence(line: Line, start: number, rules: Rule[]): number | undefined {
  const subjects = readTerms(line, start, A_NOUN);
  if (subjects.length === 0) return undefined;
  const { end } = subjects[subjects.length - 1];
  const verb = line[end];
  if (!isVerb(verb)) return undefined;
  const predicates = readTerms(line, end + 1, verb === "IS" ? A_NOUN_OR_PROPERTY : A_NOUN);
  for (const subject of subjects) {
    for (const { word, not } of predicates) {
      rules.push({ subject: subject.word as Noun, notSubject: subject.not, verb, negative: not, word });
    }
  }
  return predicates.at(-1)?.start;
}

/** Every rule that the grid spells, repeats included. */
export function spelledRules(grid: Grid): Rule[] {
  const youngest = new Map<Tile, string>();
  for (const thing of grid.things) {
    if (thing.kind === "TEXT") youngest.set(thing.tile, thing.label);
  }
  // Every sentence has a verb, so a row or column without one gives no rule.
  const withVerb = new Set<Tile[]>();
  for (const [tile, word] of youngest) {
    if (isVerb(word)) withVerb.add(grid.rows[tile.y]).add(grid.columns[tile.x]);
  }
  const rules: Rule[] = [];
  for (const tiles of withVerb) {
    const line = tiles.map((tile) => youngest.get(tile));
    let start = 0;
    while (start < line.length) start = readSentence(line, start, rules) ?? start + 1;
  }
  return rules;
}
