// From a list of words to rules (GRID-5), and how a rule is printed (OUT-2).
import { NOUNS, PROPERTIES, type Word } from "./words.js";

export type Verb = "IS" | "HAS";

/** `NOT* word`, where two NOTs cancel. */
export interface Term {
  word: Word;
  not: boolean;
}

export interface On {
  not: boolean;
  subjects: Term[];
}

export interface Rule {
  lonely: Term | undefined;
  subject: Term;
  on: On | undefined;
  verb: Verb;
  negative: boolean;
  word: Word;
}

/** A term in its list of words, from `start` up to but without `end`. */
interface Placed extends Term {
  start: number;
  end: number;
}

const A_NOUN = new Set<Word>(NOUNS);
const A_NOUN_OR_PROPERTY = new Set<Word>([...NOUNS, ...PROPERTIES]);
const LONELY = new Set<Word>(["LONELY"]);
const ON = new Set<Word>(["ON"]);

/** The fewest words that a sentence can have. */
export const SHORTEST_SENTENCE = 3;

function isVerb(word: string | undefined): word is Verb {
  return word === "IS" || word === "HAS";
}

function readTerm(words: Word[], start: number, allowed: Set<Word>): Placed | undefined {
  let at = start;
  while (words[at] === "NOT") at++;
  if (!allowed.has(words[at])) return undefined;
  return { word: words[at], not: (at - start) % 2 === 1, start, end: at + 1 };
}

/** The longest `term (AND term)*`. */
function readTerms(words: Word[], start: number, allowed: Set<Word>): Placed[] | undefined {
  let term = readTerm(words, start, allowed);
  if (!term) return undefined;
  const terms = [term];
  while (words[term.end] === "AND") {
    term = readTerm(words, term.end + 1, allowed);
    if (!term) break;
    terms.push(term);
  }
  return terms;
}

function endOf(terms: Placed[]): number {
  return terms[terms.length - 1].end;
}

function readOn(words: Word[], start: number): (On & { end: number }) | undefined {
  const on = readTerm(words, start, ON);
  const subjects = on && readTerms(words, on.end, A_NOUN);
  return subjects && { not: on.not, subjects, end: endOf(subjects) };
}

/** Adds the rules of the sentence that starts here, if one does, and returns where reading resumes. */
function readSentence(words: Word[], start: number, rules: Rule[]): number | undefined {
  const lonely = readTerm(words, start, LONELY);
  const subjects = readTerms(words, lonely?.end ?? start, A_NOUN);
  if (!subjects) return undefined;
  const on = readOn(words, endOf(subjects));
  const verbAt = on?.end ?? endOf(subjects);
  const verb = words[verbAt];
  if (!isVerb(verb)) return undefined;
  const predicates = readTerms(words, verbAt + 1, verb === "IS" ? A_NOUN_OR_PROPERTY : A_NOUN);
  if (!predicates) return undefined;
  for (const subject of subjects) {
    for (const { word, not } of predicates) rules.push({ lonely, subject, on, verb, negative: not, word });
  }
  return predicates[predicates.length - 1].start;
}

/** Every rule that the words give, repeats included. */
export function readSentences(words: Word[]): Rule[] {
  const rules: Rule[] = [];
  if (!words.some(isVerb)) return rules;
  let start = 0;
  while (start + SHORTEST_SENTENCE <= words.length) start = readSentence(words, start, rules) ?? start + 1;
  return rules;
}

function printTerm({ word, not }: Term): string {
  return not ? `NOT ${word}` : word;
}

function printOn({ not, subjects }: On): string {
  const distinct = new Set(subjects.map(printTerm));
  return `${printTerm({ word: "ON", not })} ${[...distinct].sort().join(" AND ")}`;
}

/** GRID-11. Only rules with conditions need to be printed to tell. */
export function isSameRule(one: Rule, other: Rule): boolean {
  if (one === other) return true;
  if (one.subject.word !== other.subject.word || one.subject.not !== other.subject.not) return false;
  if (one.verb !== other.verb || one.negative !== other.negative || one.word !== other.word) return false;
  return !(one.lonely || one.on || other.lonely || other.on) || printRule(one) === printRule(other);
}

/** OUT-2. Two rules are the same rule when they print alike (GRID-11). */
export function printRule({ lonely, subject, on, verb, negative, word }: Rule): string {
  const prefix = lonely ? `${printTerm(lonely)} ` : "";
  const infix = on ? ` ${printOn(on)}` : "";
  return `${prefix}${printTerm(subject)}${infix} ${verb} ${negative ? "NOT " : ""}${word}`;
}
