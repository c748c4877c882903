/**
 * The rig asks in three ways whether two failures are the same.
 *
 * 1. The same outcome: one case was run twice. For confirming, for the canary and for `bisect`.
 * 2. The same symptom: two cases fail in the same way. For shrinking, and for stored cases that are replayed.
 * 3. The same cause: two shrunk cases are one bug. For groups and the baseline, and more loosely for witnesses.
 */
import { textAt } from "./case.js";
import { ranOutOfMemory } from "./crash.js";
import { type Cause, type Failure, isFault } from "./failure.js";

/** With at least this many rare traits, a cause is known by those alone, and its symptom may vary. */
export const TELLING_CORE = 2;

/** A failure, or what a file has kept of one. A missing verdict matches any. */
export type Symptom = Pick<Failure, "symptom"> & Partial<Pick<Failure, "verdict" | "answers">>;

export function sameOutcome(first: Failure, second: Failure): boolean {
  if (!sameSymptom(first, second)) return false;
  // A crash or a hang leaves no frames to compare.
  if (isFault(first)) return true;
  const { index, answers } = first;
  return index === second.index && answers.every((one, i) => textAt(one, index) === textAt(second.answers[i], index));
}

export function sameSymptom(first: Symptom, second: Symptom): boolean {
  if (isRunaway(first) && second.answers) return runaways(first) === runaways(second);
  return (first.verdict ?? second.verdict) === second.verdict && first.symptom === second.symptom;
}

/** A loop that takes memory ends as a hang or as a crash, by which limit it meets first. Both count as one symptom. */
export function isRunaway(failure: Symptom): boolean {
  return runaways(failure) !== "";
}

/** The places of the engines that hung or ran out of memory. */
function runaways({ answers = [] }: Symptom): string {
  return answers
    .flatMap((answer, i) => ("fault" in answer && (answer.fault === "hang" || ranOutOfMemory(answer)) ? [i] : []))
    .join();
}

/**
 * Whether a finding is the bug of a group's leader. Shrinking can leave a trait too many but never one too few, so the
 * finding may need more than the leader. The baseline asks for more than grouping, since a mistake there would forget a
 * bug: a group with one rare trait does not stand for a finding that needs a second.
 */
export function sameCause(leader: Cause, finding: Cause, purpose: "group" | "baseline"): boolean {
  const { verdict, symptom, traits, core, alsoShows = [] } = leader;
  const rare = finding.core;
  if (purpose === "baseline" && (core?.length ?? 0) < TELLING_CORE && (core?.length ?? 0) !== (rare?.length ?? 0))
    return false;
  if (!core || !rare) return causeKey(leader) === causeKey(finding);
  // A leader with only common traits would take in every bug that shows as it does.
  if (verdict !== finding.verdict || (core.length === 0 && rare.length > 0)) return false;
  const showsAlike = [symptom, ...alsoShows].includes(finding.symptom) || finding.alsoShows?.includes(symptom);
  const needed = core.length > 0 ? core : traits;
  return (showsAlike || core.length >= TELLING_CORE) && needed.every((trait) => finding.traits.includes(trait));
}

/**
 * Whether a finding's cause is like a witness's. One bug shows through several mechanics, so with traits this is
 * generous. It can be, because it excuses nothing by itself: the finding must also be old.
 */
export function likeCause(witness: Cause, finding: Cause): boolean {
  if (!witness.core || !finding.core || witness.verdict !== finding.verdict)
    return sameCause(witness, finding, "group");
  const shared = (mine: string[], theirs: string[]): number => mine.filter((one) => theirs.includes(one)).length;
  const symptomsOf = ({ symptom, alsoShows = [] }: Cause): string[] => [symptom, ...alsoShows];
  const fewest = Math.min(witness.core.length, finding.core.length);
  if (fewest >= TELLING_CORE && shared(witness.core, finding.core) === fewest) return true;
  const sharesTrait = shared(witness.traits, finding.traits) > 0 || !witness.traits.length || !finding.traits.length;
  return sharesTrait && shared(symptomsOf(witness), symptomsOf(finding)) > 0;
}

/** A cause as the key of a map. Causes with one key are the same cause. */
export function causeKey({ verdict, symptom, traits }: Cause): string {
  return JSON.stringify([verdict, symptom, traits]);
}
