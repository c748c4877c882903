// What the rules say of each kind (GRID-6 to GRID-8).
import type { Grid } from "./grid.js";
import { type Rule, spelledRules, type Verb } from "./sentences.js";
import { type Form, type Noun, OBJECT_NOUNS, objectForm, type Word, wordForm } from "./words.js";

/** For a verb, a kind and a last word: `true` if it is so, `false` if it is denied, nothing if no rule speaks. */
type Verdicts = Record<Verb, Map<Noun, Map<Word, boolean>>>;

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

/** GRID-7 */
function settle(rules: Rule[]): Reading {
  const verdicts: Verdicts = { IS: new Map(), HAS: new Map() };
  for (const rule of [TEXT_IS_PUSH, ...rules]) {
    for (const kind of coveredKinds(rule)) {
      const words = verdicts[rule.verb].get(kind) ?? new Map<Word, boolean>();
      words.set(rule.word, !rule.negative && words.get(rule.word) !== false);
      verdicts[rule.verb].set(kind, words);
    }
  }
  return { rules, verdicts };
}

export function readRules(grid: Grid): Reading {
  return settle(spelledRules(grid));
}

function verdict(reading: Reading, kind: Noun, verb: Verb, word: Word): boolean | undefined {
  return reading.verdicts[verb].get(kind)?.get(word);
}

export function is(reading: Reading, kind: Noun, word: Word): boolean {
  return verdict(reading, kind, "IS", word) === true;
}

export function isDenied(reading: Reading, kind: Noun, word: Word): boolean {
  return verdict(reading, kind, "IS", word) === false;
}

const MAKEABLE: Noun[] = [...OBJECT_NOUNS, "TEXT" as const].sort();

/** The new things for each object noun or TEXT that a thing's kind is (STEP-5) or holds (STEP-9). */
export function offspring(reading: Reading, { kind, facing }: Form, verb: Verb): Form[] {
  const words = reading.verdicts[verb].get(kind);
  if (!words) return [];
  const nouns = MAKEABLE.filter((noun) => words.get(noun));
  return nouns.map((noun) => (noun === "TEXT" ? wordForm(kind, facing) : objectForm(noun, facing)));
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
  const cancelled = new Map(reading.rules.map((rule) => [textOf(rule), isCancelled(reading, rule)]));
  return [...cancelled.keys()].sort().map((text) => (cancelled.get(text) ? `${text} (cancelled)` : text));
}
