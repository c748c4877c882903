import { lowest } from "../state/bits.js";
import { covered, holds } from "./conditions.js";
import { Is, Kinds, Property, Proviso, Rule, Says, Word } from "./layout.js";
import { readRuns } from "./runs.js";
import { conditionAt, spelled, subjectOf } from "./spelled.js";
import { stale } from "./things.js";

// GRID-7: the rules as tables. They hold the last reading, however the grid has changed since.

/** A row of Says for each kind, from the rules without conditions. */
const says = new Int32Array(Word.All * Says.Size);
/** See Proviso. The first `provisoEnd` are in use. */
const provisos: number[] = [];
let provisoEnd = 0;

/** For each kind, the properties of a thing that is alone on its tile. */
const propertiesAlone = new Int32Array(Word.All);
/** For each Property, at least the kinds that have it in some company. That rules out most stages of most steps. */
const kindsThatMayBe = new Int32Array(Property.Count);
/** The kinds that a rule with conditions covers, and those that some rule says are or are not a noun. */
const kinds = { conditional: 0, named: 0 };

export const ruleMasks = { propertiesAlone, kindsThatMayBe, kinds };

/** One column of Says for a thing of this kind and company. */
export function said(kind: number, company: number, column: Says): number {
  let value = says[kind * Says.Size + column];
  if ((kinds.conditional & (1 << kind)) === 0) return value;
  for (let at = 0; at < provisoEnd; at += Proviso.Size) {
    if (provisos[at + Proviso.Column] !== column || (provisos[at + Proviso.Kinds] & (1 << kind)) === 0) continue;
    if (holds(provisos[at + Proviso.ConditionAt], company)) value = join(column, value, provisos[at + Proviso.Bit]);
  }
  return value;
}

/** What is said in one of the first three columns, and not denied. */
export function granted(kind: number, company: number, column: Says): number {
  return said(kind, company, column) & ~said(kind, company, column + Says.Not);
}

function join(column: Says, value: number, bit: number): number {
  return column === Says.Shifts ? value + 1 : value | bit;
}

function isAboutProperty(rule: number): boolean {
  return (rule & Rule.WordMask) >= Word.FirstProperty;
}

/** The column of the rule's positive form. */
function columnOf(rule: number): Says {
  if (rule & Rule.Has) return Says.Holdings;
  return isAboutProperty(rule) ? Says.Properties : Says.Nouns;
}

function bitOf(rule: number): number {
  return 1 << ((rule & Rule.WordMask) - (isAboutProperty(rule) ? Word.FirstProperty : 0));
}

function enter(rule: number, column: Says): void {
  const subjects = covered(subjectOf(rule));
  const bit = bitOf(rule);
  if (column === Says.Properties) kindsThatMayBe[lowest(bit)] |= subjects;
  if (column === Says.Nouns || column === Says.Nouns + Says.Not) kinds.named |= subjects;
  if (rule < Rule.PerCondition) {
    for (let rest = subjects; rest !== 0; rest &= rest - 1) {
      const at = lowest(rest) * Says.Size + column;
      says[at] = join(column, says[at], bit);
    }
    return;
  }
  // DEATHRATTLE and BATTLECRY have no things, so no condition holds for them.
  kinds.conditional |= subjects & Kinds.WithThings;
  provisos[provisoEnd + Proviso.Kinds] = subjects;
  provisos[provisoEnd + Proviso.Column] = column;
  provisos[provisoEnd + Proviso.Bit] = bit;
  provisos[provisoEnd + Proviso.ConditionAt] = conditionAt(rule);
  provisoEnd += Proviso.Size;
}

const TEXT_IS_PUSH = (Word.Text << Rule.SubjectShift) | (Word.FirstProperty + Property.Push);
let settledEdition = -1;

function settle(): void {
  settledEdition = spelled.edition;
  stale.properties = true;
  says.fill(0);
  kindsThatMayBe.fill(0);
  kindsThatMayBe[Property.Any] = Kinds.WithThings;
  kinds.conditional = 0;
  kinds.named = 0;
  provisoEnd = 0;
  enter(TEXT_IS_PUSH, Says.Properties);
  for (let index = 0; index < spelled.count; index++) {
    const rule = spelled.rules[index];
    enter(rule, columnOf(rule) + (rule & Rule.Not ? Says.Not : 0));
    const saysShift = (rule & Rule.TermMask) === Word.FirstProperty + Property.Shift;
    if (saysShift) enter(rule, Says.Shifts);
  }
  for (let kind = 0; kind < Word.All; kind++) propertiesAlone[kind] = granted(kind, 0, Says.Properties) | Is.Any;
}

/** Reads the rules afresh, which is free unless a word has changed. */
export function readRules(): void {
  if (!stale.rules) return;
  stale.rules = false;
  readRuns();
  if (settledEdition !== spelled.edition) settle();
}

/** BODY-6, for DEATHRATTLE or BATTLECRY. */
export function isDouble(kind: Word): boolean {
  return (propertiesAlone[kind] & (1 << Property.Double)) !== 0;
}

/** The kinds that a negative rule without conditions denies what this rule says. */
function deniedKinds(rule: number): number {
  const column = columnOf(rule) + Says.Not;
  const bit = bitOf(rule);
  let denied = 0;
  for (let rest = covered(subjectOf(rule)); rest !== 0; rest &= rest - 1) {
    if (says[lowest(rest) * Says.Size + column] & bit) denied |= rest & -rest;
  }
  return denied;
}

/** GRID-8, for a rule of the last reading. */
export function isCancelled(rule: number): boolean {
  return (rule & Rule.Not) === 0 && deniedKinds(rule) === covered(subjectOf(rule));
}
