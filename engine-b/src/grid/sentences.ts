import { Limit } from "../state/layout.js";
import { Flag, Rule, Tile, Word } from "./layout.js";
import { numberCondition } from "./spelled.js";

// GRID-5: from a run of words to its rules. `step` leads from one tile of the run to the next.

/** The word that is read on each tile while a reading lasts; Word.None everywhere otherwise. */
const wordOn = new Uint8Array(Tile.Count).fill(Word.None);

export const reading = { wordOn };

/** The terms of the sentence being read: its subjects, those after ON, then its predicates or holdings. */
const terms = new Uint8Array(Limit.Side);
let termCount = 0;
let lastTermAt = 0;
/** Rule.Not if `skipNots` last passed an odd number of NOTs, or else 0. */
let negation = 0;

function skipNots(start: number, step: number): number {
  let at = start;
  for (negation = 0; wordOn[at] === Word.Not; at += step) negation ^= Rule.Not;
  return at;
}

/**
 * Reads the longest `term (AND term)*` of words below `wordLimit`.
 * @returns the tile after it, which is `start` if there is no term.
 */
function readTerms(start: number, step: number, wordLimit: Word): number {
  let end = start;
  for (let termAt = start; ; termAt = end + step) {
    const at = skipNots(termAt, step);
    if (wordOn[at] >= wordLimit) return end;
    terms[termCount++] = wordOn[at] | negation;
    lastTermAt = termAt;
    end = at + step;
    if (wordOn[end] !== Word.And) return end;
  }
}

/** The number of the Condition whose subjects after ON are the terms from `first` to before `end`. */
function conditionOf(flags: number, first: number, end: number): number {
  if (flags === 0 && first === end) return 0;
  let nouns = 0;
  let negatedNouns = 0;
  for (let term = first; term < end; term++) {
    if (terms[term] & Rule.Not) negatedNouns |= 1 << (terms[term] & Rule.WordMask);
    else nouns |= 1 << terms[term];
  }
  return numberCondition(flags, nouns, negatedNouns);
}

/** Tries a sentence at `start`, and returns where reading resumes. */
function readSentence(start: number, step: number, give: (rule: number) => void): number {
  termCount = 0;
  let flags = 0;
  const lonelyAt = skipNots(start, step);
  if (wordOn[lonelyAt] === Word.Lonely) flags = negation ? Flag.NotLonely : Flag.Lonely;
  let verbAt = readTerms(flags === 0 ? start : lonelyAt + step, step, Word.FirstProperty);
  const subjects = termCount;
  if (subjects === 0) return start + step;

  const onAt = skipNots(verbAt, step);
  if (wordOn[onAt] === Word.On) {
    if (negation) flags |= Flag.NotOn;
    verbAt = readTerms(onAt + step, step, Word.FirstProperty);
    if (termCount === subjects) return start + step;
  }

  const firstEnding = termCount;
  const verb = wordOn[verbAt];
  if (verb !== Word.Is && verb !== Word.Has) return start + step;
  readTerms(verbAt + step, step, verb === Word.Is ? Word.Is : Word.FirstProperty);
  if (termCount === firstEnding) return start + step;

  const shared = conditionOf(flags, subjects, firstEnding) * Rule.PerCondition + (verb === Word.Has ? Rule.Has : 0);
  for (let subject = 0; subject < subjects; subject++) {
    const head = shared + (terms[subject] << Rule.SubjectShift);
    for (let ending = firstEnding; ending < termCount; ending++) give(head + terms[ending]);
  }
  return lastTermAt;
}

/** Gives each rule of the run that starts on this tile. */
export function readSentences(start: number, step: number, give: (rule: number) => void): void {
  let at = start;
  while (wordOn[at] !== Word.None && wordOn[at + step] !== Word.None) at = readSentence(at, step, give);
}
