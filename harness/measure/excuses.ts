import type { Cause } from "../core/failure.js";
import { type BugExcuses, sumOf } from "../core/figures.js";
import { sameBug } from "../findings/cause.js";

/** So many findings of each bug are examined. The first half are the night that its entry is made from. */
export const FINDINGS_A_BUG = 12;

/** Holds each bug's entry against its own later findings, and against every finding of every other bug. */
export function excusesAmong(causesByBug: ReadonlyMap<string, Cause[]>): BugExcuses[] {
  const all = [...causesByBug].filter(([, causes]) => causes.length > 0);
  return all.map(([bug, causes]) => {
    const alike = (cause: Cause, among: Cause[]): number => among.filter((other) => sameBug(cause, other)).length;
    const night = causes.slice(0, Math.ceil(causes.length / 2));
    const later = causes.slice(night.length);
    const [witness] = night.toSorted((x, y) => alike(y, night) - alike(x, night));
    const others = all.filter(([other]) => other !== bug);
    return {
      bug,
      own: later.length,
      ownExcused: alike(witness, later),
      others: sumOf(others, ([, theirs]) => theirs.length),
      othersExcused: sumOf(others, ([, theirs]) => alike(witness, theirs)),
      wronglyExcused: others.filter(([, theirs]) => alike(witness, theirs) > 0).map(([other]) => other),
      causes,
    };
  });
}
