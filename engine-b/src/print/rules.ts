import { Condition, Flag, Rule } from "../grid/layout.js";
import { isCancelled } from "../grid/rules.js";
import { conditionAt, spelled, subjectOf } from "../grid/spelled.js";
import { WORDS } from "../grid/words.js";
import { lowest } from "../state/bits.js";
import { type Phrase, phrase, put } from "./writer.js";

const CANCELLED = phrase(" (cancelled)");

function termText(term: number): string {
  return term & Rule.Not ? `NOT ${WORDS[term & Rule.WordMask]}` : WORDS[term & Rule.WordMask];
}

function termTexts(nouns: number, negation: number): string[] {
  const texts: string[] = [];
  for (let rest = nouns; rest !== 0; rest &= rest - 1) texts.push(termText(lowest(rest) | negation));
  return texts;
}

/** The subject with its conditions around it. */
function subjectText(rule: number): string {
  const { conditions } = spelled;
  const at = conditionAt(rule);
  const flags = conditions[at + Condition.Flags];
  let text = termText(subjectOf(rule));
  if (flags & Flag.Lonely) text = `LONELY ${text}`;
  if (flags & Flag.NotLonely) text = `NOT LONELY ${text}`;
  const on = termTexts(conditions[at + Condition.Nouns], 0).concat(
    termTexts(conditions[at + Condition.NegatedNouns], Rule.Not),
  );
  return on.length === 0 ? text : `${text} ${flags & Flag.NotOn ? "NOT ON" : "ON"} ${on.sort().join(" AND ")}`;
}

interface Line {
  readonly rule: number;
  readonly text: string;
  readonly printed: Phrase;
}

/** The lines of rules without conditions. The number of a rule with conditions holds only for one reading. */
const plainLines = new Map<number, Line>();

function lineOf(rule: number): Line {
  let line = plainLines.get(rule);
  if (!line) {
    const isPlain = rule < Rule.PerCondition;
    const subject = isPlain ? termText(subjectOf(rule)) : subjectText(rule);
    const text = [subject, rule & Rule.Has ? "HAS" : "IS", termText(rule)].join(" ");
    line = { rule, text, printed: phrase(text) };
    if (isPlain) plainLines.set(rule, line);
  }
  return line;
}

const LINE = phrase("\n  ");

/** OUT-2: one line for each distinct rule of the last reading. */
export function putRules(): void {
  const lines: Line[] = [];
  for (let index = 0; index < spelled.count; index++) lines.push(lineOf(spelled.rules[index]));
  lines.sort((first, second) => (first.text < second.text ? -1 : 1));
  for (let index = 0; index < lines.length; index++) {
    const { rule, printed } = lines[index];
    if (index > 0 && rule === lines[index - 1].rule) continue;
    put(LINE);
    put(printed);
    if (isCancelled(rule)) put(CANCELLED);
  }
}
