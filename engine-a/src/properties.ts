// What each thing is and holds, with its conditions judged (GRID-7, GRID-9, GRID-10).
import { type Grid, perTile, type Thing } from "./grid.js";
import { covers, hasCondition, kindsOf, type Reading, type Topic, type Verdict, withRule } from "./rules.js";
import type { On, Rule, Term, Verb } from "./sentences.js";
import { type Kinds, type Noun, only, type Word } from "./words.js";

/**
 * What one decision goes by (GRID-9). Things that come or go later do not change it, but it knows a thing by its tile,
 * so a decision asks about a thing before moving it. Things of one kind on one tile are always judged alike.
 */
export interface Judgement {
  grid: Grid;
  reading: Reading;
  /** It is left out if no condition needs it. */
  census: Census | undefined;
}

/** What was on each tile, at the tile's `index`. */
interface Census {
  present: Kinds[];
  /** The kinds with several things there, so that each has another of its kind beside it. */
  repeated: Kinds[];
}

function takeCensus(grid: Grid): Census {
  const present = perTile<Kinds>(grid).fill(0) as Kinds[];
  const repeated = present.slice();
  for (const { kindNumber, tile } of grid.things) {
    repeated[tile.index] |= present[tile.index] & only(kindNumber);
    present[tile.index] |= only(kindNumber);
  }
  return { present, repeated };
}

export function judge(grid: Grid, reading: Reading): Judgement {
  return { grid, reading, census: reading.hasConditions ? takeCensus(grid) : undefined };
}

/** A judgement that is asked only whether things are these words, and so needs a census only if their rules have conditions. */
export function judgeOnly(grid: Grid, reading: Reading, words: readonly Word[]): Judgement {
  const hasConditions = reading.hasConditions && words.some((word) => reading.IS.get(word)?.conditional.length);
  return { grid, reading, census: hasConditions ? takeCensus(grid) : undefined };
}

/** GRID-9 */
function conditionsHold({ census }: Judgement, { lonely, on }: Rule, { kindNumber, tile }: Thing): boolean {
  const { present, repeated } = census as Census;
  const others = (present[tile.index] & ~only(kindNumber)) | repeated[tile.index];
  const isLonely = others === 0;
  if (lonely && isLonely === lonely.not) return false;
  return !on || isOn(on, others);
}

function isOn(on: On, others: Kinds): boolean {
  const coversAnother = (subject: Term): boolean => (kindsOf(subject) & others) !== 0;
  return on.not ? !on.subjects.some(coversAnother) : on.subjects.every(coversAnother);
}

/** GRID-7 */
export function applies(judged: Judgement, rule: Rule, thing: Thing): boolean {
  if (!covers(rule.subject, thing.kind)) return false;
  return !hasCondition(rule) || conditionsHold(judged, rule, thing);
}

function withConditional(judged: Judgement, thing: Thing, topic: Topic): Verdict {
  let verdict = topic.kinds[thing.kindNumber];
  for (const rule of topic.conditional) if (applies(judged, rule, thing)) verdict = withRule(verdict, rule);
  return verdict;
}

export function verdictOn(judged: Judgement, thing: Thing, topic: Topic | undefined): Verdict {
  if (!topic) return undefined;
  return judged.census && topic.judgedKinds & only(thing.kindNumber)
    ? withConditional(judged, thing, topic)
    : topic.kinds[thing.kindNumber];
}

export function is(judged: Judgement, thing: Thing, word: Word): boolean {
  return verdictOn(judged, thing, judged.reading.IS.get(word)) === true;
}

export function isDenied(judged: Judgement, thing: Thing, word: Word): boolean {
  return verdictOn(judged, thing, judged.reading.IS.get(word)) === false;
}

/** Oldest first. */
export function thingsThatAre(judged: Judgement, word: Word): Thing[] {
  const topic = judged.reading.IS.get(word);
  const things: Thing[] = [];
  if (topic) for (const thing of judged.grid.things) if (verdictOn(judged, thing, topic)) things.push(thing);
  return things;
}

/** The object nouns and TEXT that a thing is (STEP-5) or holds (STEP-9), sorted. */
export function nounsOf(judged: Judgement, thing: Thing, verb: Verb): Noun[] {
  const nouns: Noun[] = [];
  for (const topic of judged.reading.makeable[verb])
    if (verdictOn(judged, thing, topic)) nouns.push(topic.word as Noun);
  return nouns;
}

/** STEP-2 */
export function isSolid(judged: Judgement, thing: Thing): boolean {
  for (const topic of judged.reading.solid) if (verdictOn(judged, thing, topic)) return true;
  return false;
}

/** GRID-10: a number that two things share just when they are in one layer of one tile. */
export function layerOf(judged: Judgement, thing: Thing): number {
  return 2 * thing.tile.index + (verdictOn(judged, thing, judged.reading.float) ? 1 : 0);
}

/** GRID-10: the things of each layer that holds a thing that is `word`, oldest first. */
export function layersWith(judged: Judgement, word: Word): Thing[][] {
  const found = thingsThatAre(judged, word);
  if (found.length === 0) return [];
  const layers = new Map<number, Thing[]>();
  const isWanted = perTile<boolean>(judged.grid);
  for (const thing of found) {
    layers.set(layerOf(judged, thing), []);
    isWanted[thing.tile.index] = true;
  }
  for (const thing of judged.grid.things)
    if (isWanted[thing.tile.index]) layers.get(layerOf(judged, thing))?.push(thing);
  return [...layers.values()];
}
