import { lowest } from "../state/bits.js";
import { Kinds, Property, Rule, Word } from "./layout.js";
import { readSentences, spelled } from "./sentences.js";
import { stale } from "./things.js";

// GRID-6 and GRID-7: the rules as masks. They hold the last reading, however the grid has changed since.

/** For each Property, the kinds that are it. */
const kindsThatAre = new Int32Array(Property.Count);
/** For each kind, the nouns that it is, and those that it holds. */
const nounsOf = new Int32Array(Word.All);
const holdingsOf = new Int32Array(Word.All);
/** The kinds that are denied themselves, and those that are some noun. */
const kinds = { vanishing: 0, named: 0 };

export const ruleMasks = { kindsThatAre, nounsOf, holdingsOf, kinds };

/**
 * The kinds that rules cover, for each way in which a rule can end:
 *
 *   0 .. 63   64 .. 127   128 .. 191   192 .. 255
 *   IS word   IS NOT word   HAS word   HAS NOT word
 */
const coveredBy = new Int32Array(4 * Rule.Not);
/** The endings that are in use, to clear them. */
const endings = new Uint8Array(4 * Rule.Not);
let endingCount = 0;
let settledEdition = -1;

function endingOf(rule: number): number {
  return (rule & Rule.TermMask) | ((rule & Rule.Has) >> Rule.SubjectShift);
}

/** GRID-6 */
function covered(rule: number): number {
  const subject = rule >> Rule.SubjectShift;
  const noun = subject & Rule.WordMask;
  if ((subject & Rule.Not) === 0) return noun === Word.All ? Kinds.All : 1 << noun;
  return noun === Word.All ? Kinds.Text : Kinds.All & ~(1 << noun);
}

function cover(ending: number, subjects: number): void {
  if (coveredBy[ending] === 0) endings[endingCount++] = ending;
  coveredBy[ending] |= subjects;
}

function addNoun(byKind: Int32Array, subjects: number, noun: number): void {
  for (let rest = subjects; rest !== 0; rest &= rest - 1) byKind[lowest(rest)] |= 1 << noun;
}

function settleEnding(ending: number): void {
  const word = ending & Rule.WordMask;
  const subjects = coveredBy[ending] & ~coveredBy[ending | Rule.Not];
  if (ending > Rule.TermMask) {
    addNoun(holdingsOf, subjects, word);
  } else if (word >= Word.FirstProperty) {
    kindsThatAre[word - Word.FirstProperty] |= subjects;
  } else {
    addNoun(nounsOf, subjects, word);
    kinds.named |= subjects;
    kinds.vanishing |= coveredBy[ending | Rule.Not] & (1 << word);
  }
}

function settle(): void {
  settledEdition = spelled.edition;
  for (let index = 0; index < endingCount; index++) coveredBy[endings[index]] = 0;
  endingCount = 0;
  cover(Word.FirstProperty + Property.Push, Kinds.Text);
  for (let index = 0; index < spelled.count; index++) {
    cover(endingOf(spelled.rules[index]), covered(spelled.rules[index]));
  }

  for (let property = 0; property < Property.Any; property++) kindsThatAre[property] = 0;
  kindsThatAre[Property.Any] = Kinds.WithThings;
  for (let kind = 0; kind < Word.All; kind++) {
    nounsOf[kind] = 0;
    holdingsOf[kind] = 0;
  }
  kinds.vanishing = 0;
  kinds.named = 0;
  for (let index = 0; index < endingCount; index++) settleEnding(endings[index]);
}

/** Reads the rules afresh, which is free unless a word has changed. */
export function readRules(): void {
  if (!stale.rules) return;
  stale.rules = false;
  readSentences();
  if (settledEdition !== spelled.edition) settle();
}

/** GRID-8, for a rule of the last reading. */
export function isCancelled(rule: number): boolean {
  return (rule & Rule.Not) === 0 && (covered(rule) & ~coveredBy[endingOf(rule) | Rule.Not]) === 0;
}
