// What the rules say of each kind (GRID-6 to GRID-8).
import type { Grid, Thing } from "./grid.js";
import { type Rule, spelledRules, type Verb } from "./sentences.js";
import { type Form, type Noun, OBJECT_NOUNS, objectForm, type Word, wordForm } from "./words.js";

/** For a verb, a last word and a kind: `true` if it is so, `false` if it is denied, nothing if no rule speaks. */
type Verdicts = Record<Verb, Map<Word, Map<Noun, boolean>>>;

/** One reading of the grid. It does not follow later changes. */
export interface Reading {
  rules: Rule[];
  verdicts: Verdicts;
}

const ALL_KINDS: Noun[] = [...OBJECT_NOUNS, "MINION"];
const TEXT_IS_PUSH: Rule = { subject: "TEXT", notSubject: false, verb: "IS", negative: false, word: "PUSH" };

/** GRID-6 */
function coveredKinds({ subject, notSubject }: Rule): Noun[] {
  if (subject === "ALL") return notSubject ? ["TEXT"] : ALL_KINDS;
  return notSubject ? ALL_KINDS.filter((kind) => kind !== subject) : [subject];
}

function ofVerb(verdicts: Verdicts, verb: Verb): Verdicts[Verb] {
  return verb === "IS" ? verdicts.IS : verdicts.HAS;
}

/** GRID-7: a denial stands, whichever rule comes first. */
function apply(verdicts: Verdicts, rule: Rule): void {
  const byWord = ofVerb(verdicts, rule.verb);
  let kinds = byWord.get(rule.word);
  if (!kinds) {
    kinds = new Map();
    byWord.set(rule.word, kinds);
  }
  for (const kind of coveredKinds(rule)) kinds.set(kind, !rule.negative && kinds.get(kind) !== false);
}

function settle(rules: Rule[]): Reading {
  const verdicts: Verdicts = { IS: new Map(), HAS: new Map() };
  apply(verdicts, TEXT_IS_PUSH);
  for (const rule of rules) apply(verdicts, rule);
  return { rules, verdicts };
}

export function readRules(grid: Grid): Reading {
  return settle(spelledRules(grid));
}

function verdict(reading: Reading, kind: Noun, verb: Verb, word: Word): boolean | undefined {
  return ofVerb(reading.verdicts, verb).get(word)?.get(kind);
}

export function is(reading: Reading, kind: Noun, word: Word): boolean {
  return verdict(reading, kind, "IS", word) === true;
}

export function isDenied(reading: Reading, kind: Noun, word: Word): boolean {
  return verdict(reading, kind, "IS", word) === false;
}

/** Oldest first. */
export function thingsThatAre(grid: Grid, reading: Reading, word: Word): Thing[] {
  const kinds = reading.verdicts.IS.get(word);
  const things: Thing[] = [];
  if (kinds) for (const thing of grid.things) if (kinds.get(thing.kind)) things.push(thing);
  return things;
}

const MAKEABLE = new Set<Word>([...OBJECT_NOUNS, "TEXT"]);

/** The object nouns and TEXT that a kind is (STEP-5) or holds (STEP-9), sorted. */
export function nounsOf(reading: Reading, kind: Noun, verb: Verb): Noun[] {
  const nouns: Noun[] = [];
  for (const [word, kinds] of ofVerb(reading.verdicts, verb)) {
    if (MAKEABLE.has(word) && kinds.get(kind)) nouns.push(word as Noun);
  }
  return nouns.sort();
}

/** The new thing that a noun makes of a thing, or that the thing drops (GRID-3). */
export function offspring({ kind, facing }: Form, noun: Noun): Form {
  return noun === "TEXT" ? wordForm(kind, facing) : objectForm(noun, facing);
}

/** GRID-8 */
function isCancelled(reading: Reading, rule: Rule): boolean {
  return !rule.negative && coveredKinds(rule).every((kind) => verdict(reading, kind, rule.verb, rule.word) === false);
}

function textOf({ subject, notSubject, verb, negative, word }: Rule): string {
  return `${notSubject ? "NOT " : ""}${subject} ${verb} ${negative ? "NOT " : ""}${word}`;
}

/** OUT-2: distinct and sorted, and then marked. */
export function listRules(reading: Reading): string[] {
  const cancelled = new Map<string, boolean>();
  for (const rule of reading.rules) cancelled.set(textOf(rule), isCancelled(reading, rule));
  return [...cancelled.keys()].sort().map((text) => (cancelled.get(text) ? `${text} (cancelled)` : text));
}
