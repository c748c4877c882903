import type { Cause } from "../core/failure.js";
import { type BugExcuses, sumOf } from "../core/figures.js";
import { sameCause } from "../core/sameness.js";
import { distinctCauses, groupFindings } from "../findings/group.js";

/** This many findings of each bug are examined. The first half stand for the run that its entry is made from. */
export const FINDINGS_A_BUG = 12;

/** Holds each bug's entry against its own later findings, and against every finding of every other bug. */
export function excusesAmong(causesByBug: ReadonlyMap<string, Cause[]>): BugExcuses[] {
  const all = [...causesByBug].filter(([, causes]) => causes.length > 0);
  return all.map(([bug, causes]) => {
    const filed = causes.slice(0, Math.ceil(causes.length / 2));
    const later = causes.slice(filed.length);
    const groups = groupFindings(filed.map((cause, i) => ({ name: String(i), cause, size: [] })));
    const witnesses = distinctCauses(
      groups.reduce((largest, group) => (group.length > largest.length ? group : largest)),
    );
    const excused = (among: Cause[]): number =>
      among.filter((other) => witnesses.some(({ cause }) => sameCause(cause, other, "excuse"))).length;
    const others = all.filter(([other]) => other !== bug);
    return {
      bug,
      own: later.length,
      ownExcused: excused(later),
      others: sumOf(others, ([, theirs]) => theirs.length),
      othersExcused: sumOf(others, ([, theirs]) => excused(theirs)),
      wronglyExcused: others.filter(([, theirs]) => excused(theirs) > 0).map(([other]) => other),
      causes,
    };
  });
}
