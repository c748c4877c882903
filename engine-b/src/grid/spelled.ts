import { Condition, Rule, Word } from "./layout.js";

// The list of rules that a reading of the grid gives. Each reading overwrites the last, and notes whether they differ.

interface Spelled {
  /** The first `count` are in use. A rule stands here as often as the grid spells it (GRID-11). */
  readonly rules: number[];
  count: number;
  /** See Condition. Equal conditions have one number, so equal rules are equal numbers. */
  readonly conditions: number[];
  /** Changes whenever the rules do. */
  edition: number;
}

export const spelled: Spelled = { rules: [], count: 0, conditions: [0, 0, 0], edition: 0 };

let ruleCount = 0;
const conditionNumbers = new Map<number, number>();

export function subjectOf(rule: number): number {
  return (rule >> Rule.SubjectShift) & Rule.TermMask;
}

/** Where the rule's Condition starts in `spelled.conditions`. */
export function conditionAt(rule: number): number {
  return Math.floor(rule / Rule.PerCondition) * Condition.Size;
}

function overwrite(list: number[], at: number, value: number): void {
  if (list[at] !== value) spelled.edition++;
  list[at] = value;
}

export function beginRules(): void {
  ruleCount = 0;
  if (conditionNumbers.size > 0) conditionNumbers.clear();
}

export function numberCondition(flags: number, nouns: number, negatedNouns: number): number {
  const nounSets = 1 << Word.FirstProperty;
  const key = (flags * nounSets + negatedNouns) * nounSets + nouns;
  let number = conditionNumbers.get(key);
  if (number === undefined) {
    number = conditionNumbers.size + 1;
    conditionNumbers.set(key, number);
    const at = number * Condition.Size;
    overwrite(spelled.conditions, at + Condition.Flags, flags);
    overwrite(spelled.conditions, at + Condition.Nouns, nouns);
    overwrite(spelled.conditions, at + Condition.NegatedNouns, negatedNouns);
  }
  return number;
}

export function addRule(rule: number): void {
  overwrite(spelled.rules, ruleCount++, rule);
}

export function endRules(): void {
  if (spelled.count !== ruleCount) spelled.edition++;
  spelled.count = ruleCount;
}
