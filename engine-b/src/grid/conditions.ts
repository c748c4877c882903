import { lowest } from "../state/bits.js";
import { Condition, Flag, Kinds, Rule, Word } from "./layout.js";
import { spelled } from "./spelled.js";

const { conditions } = spelled;

// A thing's company is the set of the kinds of the other things on its tile. Conditions depend on nothing else.

/** GRID-6: the kinds that a subject covers. */
export function covered(subject: number): number {
  const noun = subject & Rule.WordMask;
  if ((subject & Rule.Not) === 0) return noun === Word.All ? Kinds.All : 1 << noun;
  return noun === Word.All ? Kinds.Text : Kinds.All & ~(1 << noun);
}

/** Whether each of these subjects is in the company, or each is absent from it. */
function areAll(isPresent: boolean, nouns: number, negation: number, company: number): boolean {
  for (let rest = nouns; rest !== 0; rest &= rest - 1) {
    if (((covered(lowest(rest) | negation) & company) !== 0) !== isPresent) return false;
  }
  return true;
}

/** GRID-9, for the Condition that starts at `at`. */
export function holds(at: number, company: number): boolean {
  const flags = conditions[at + Condition.Flags];
  if (flags & (company === 0 ? Flag.NotLonely : Flag.Lonely)) return false;
  const isPresent = (flags & Flag.NotOn) === 0;
  return (
    areAll(isPresent, conditions[at + Condition.Nouns], 0, company) &&
    areAll(isPresent, conditions[at + Condition.NegatedNouns], Rule.Not, company)
  );
}
