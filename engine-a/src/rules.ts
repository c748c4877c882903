// What the rules say before any condition is judged (GRID-6 to GRID-8).
import { type Grid, perGame, type Tile } from "./grid.js";
import { spelledRules } from "./runs.js";
import { isSameRule, printRule, type Rule, type Term, type Verb } from "./sentences.js";
import { isNoun, type Kinds, NOUNS, type Noun, numberOf, OBJECT_NOUNS, only, type Word } from "./words.js";

/** `true` if it is so, `false` if it is denied, `undefined` if no rule speaks. */
export type Verdict = boolean | undefined;

/** The rules with one verb and one last word, such as all that end in IS YOU or IS NOT YOU. */
export interface Topic {
  word: Word;
  /** What the rules without a condition say of each kind, at the kind's number. */
  kinds: Verdict[];
  conditional: Rule[];
  /** The kinds that these cover. For any other, `kinds` is the whole answer. */
  judgedKinds: Kinds;
}

/** The rules as the grid spelled them at one moment. It does not follow later changes. */
export interface Reading {
  rules: Rule[];
  IS: Map<Word, Topic>;
  HAS: Map<Word, Topic>;
  /** The topics whose word can become a thing, which is an object noun or TEXT, sorted by it. */
  makeable: { IS: Topic[]; HAS: Topic[] };
  hasConditions: boolean;
  /** The kinds whose conversion may depend on a condition. */
  judgedForNouns: Kinds;
  /** The topics that are asked about most, which saves looking them up. `solid` has those of PUSH, STOP and PULL. */
  solid: Topic[];
  float: Topic | undefined;
}

const TEXT_IS_PUSH: Rule = {
  lonely: undefined,
  subject: { word: "TEXT", not: false },
  on: undefined,
  verb: "IS",
  negative: false,
  word: "PUSH",
};

/** GRID-6 */
export function covers({ word, not }: Term, kind: Noun): boolean {
  if (word !== "ALL" && !not) return kind === word;
  if (word === "ALL" && not) return kind === "TEXT";
  return kind !== word && kind !== "TEXT" && kind !== "DEATHRATTLE" && kind !== "BATTLECRY";
}

const KINDS: Noun[] = NOUNS.filter((noun) => noun !== "ALL");

function numbersCovered(subject: Term): number[] {
  const numbers: number[] = [];
  for (const kind of KINDS) if (covers(subject, kind)) numbers.push(numberOf(kind));
  return numbers;
}

/** The answers of `coveredKinds` so far, two for each noun. */
const knownCovers: (number[] | undefined)[] = new Array(2 * NOUNS.length);

/** The numbers of the kinds that a subject covers. */
function coveredKinds(subject: Term): readonly number[] {
  const place = 2 * numberOf(subject.word as Noun) + (subject.not ? 1 : 0);
  knownCovers[place] ??= numbersCovered(subject);
  return knownCovers[place];
}

export function kindsOf(subject: Term): Kinds {
  let kinds = 0;
  for (const kind of coveredKinds(subject)) kinds |= only(kind);
  return kinds;
}

export function hasCondition({ lonely, on }: Rule): boolean {
  return lonely !== undefined || on !== undefined;
}

function topicsOf(reading: Reading, verb: Verb): Map<Word, Topic> {
  return verb === "IS" ? reading.IS : reading.HAS;
}

/** GRID-7: the verdict once this rule applies too. A denial stands, whichever rule comes first. */
export function withRule(verdict: Verdict, rule: Rule): boolean {
  return !rule.negative && verdict !== false;
}

const MAKEABLE = new Set<Word>([...OBJECT_NOUNS, "TEXT"]);

function addRule(reading: Reading, rule: Rule): void {
  const topics = topicsOf(reading, rule.verb);
  let topic = topics.get(rule.word);
  if (!topic) {
    topic = { word: rule.word, kinds: new Array(NOUNS.length).fill(undefined), conditional: [], judgedKinds: 0 };
    topics.set(rule.word, topic);
    if (MAKEABLE.has(rule.word)) reading.makeable[rule.verb].push(topic);
  }
  if (hasCondition(rule)) {
    topic.conditional.push(rule);
    topic.judgedKinds |= kindsOf(rule.subject);
    if (rule.verb === "IS" && isNoun(rule.word)) reading.judgedForNouns |= topic.judgedKinds;
  } else {
    for (const kind of coveredKinds(rule.subject)) topic.kinds[kind] = withRule(topic.kinds[kind], rule);
  }
}

function byWord(one: Topic, other: Topic): number {
  return one.word < other.word ? -1 : 1;
}

/** STEP-2 */
const SOLID: Word[] = ["PUSH", "STOP", "PULL"];

function settle(rules: Rule[]): Reading {
  const makeable: Reading["makeable"] = { IS: [], HAS: [] };
  const reading: Reading = {
    rules,
    IS: new Map(),
    HAS: new Map(),
    makeable,
    hasConditions: rules.some(hasCondition),
    judgedForNouns: 0,
    solid: [],
    float: undefined,
  };
  addRule(reading, TEXT_IS_PUSH);
  for (const rule of rules) addRule(reading, rule);
  makeable.IS.sort(byWord);
  makeable.HAS.sort(byWord);
  for (const word of SOLID) {
    const topic = reading.IS.get(word);
    if (topic) reading.solid.push(topic);
  }
  reading.float = reading.IS.get("FLOAT");
  return reading;
}

/** A grid's last reading, and the words that it was made from, oldest first. */
interface Remembered {
  reading: Reading;
  words: { label: string; tile: Tile }[];
  /** The last version that was found to have these words. */
  version: object;
}

const remembered = perGame((): { last: Remembered | undefined } => ({ last: undefined }));

function hasSameWords(grid: Grid, { words }: Remembered): boolean {
  let count = 0;
  for (const { kind, label, tile } of grid.things) {
    if (kind !== "TEXT") continue;
    const word = words[count++];
    if (word?.label !== label || word.tile !== tile) return false;
  }
  return count === words.length;
}

function hasSameRules(reading: Reading, rules: Rule[]): boolean {
  return rules.length === reading.rules.length && rules.every((rule, place) => isSameRule(rule, reading.rules[place]));
}

/** GRID-4: the rules are a function of the words, and most stages of most steps leave the words alone. */
export function readRules(grid: Grid): Reading {
  const note = remembered(grid);
  const { last } = note;
  if (last && (last.version === grid.wordsVersion || hasSameWords(grid, last))) {
    last.version = grid.wordsVersion;
    return last.reading;
  }
  const words = [];
  for (const { kind, label, tile } of grid.things) if (kind === "TEXT") words.push({ label, tile });
  const rules = spelledRules(grid);
  const reading = last && hasSameRules(last.reading, rules) ? last.reading : settle(rules);
  note.last = { reading, words, version: grid.wordsVersion };
  return reading;
}

/** If not, no thing is that word, whatever its conditions. */
export function speaksOf(reading: Reading, word: Word): boolean {
  return reading.IS.has(word);
}

/** GRID-7: for a kind that has no things, only the rules without a condition count. */
export function kindIs(reading: Reading, kind: Noun, word: Word): boolean {
  return reading.IS.get(word)?.kinds[numberOf(kind)] === true;
}

/** GRID-8 */
function isCancelled(reading: Reading, rule: Rule): boolean {
  const kinds = topicsOf(reading, rule.verb).get(rule.word)?.kinds;
  return !rule.negative && coveredKinds(rule.subject).every((kind) => kinds?.[kind] === false);
}

/** OUT-2: distinct and sorted, and then marked. */
export function listRules(reading: Reading): string[] {
  const cancelled = new Map<string, boolean>();
  for (const rule of reading.rules) cancelled.set(printRule(rule), isCancelled(reading, rule));
  return [...cancelled.keys()].sort().map((text) => (cancelled.get(text) ? `${text} (cancelled)` : text));
}
