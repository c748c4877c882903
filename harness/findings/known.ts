/**
 * Decides whether a failure is excused. A case is excused only if each of its failures is, and each that shows once the
 * excused steps are dropped. A seed is excused only if its case and each related case are. One failure is excused if any of these holds:
 *
 * 1. A pattern of a known divergence matches it, or a `known` rule of the game covers it.
 * 2. It is old at the commit of `--since`.
 * 3. It is like a witness, in its cause and in its signs, and it is old at that witness's pin.
 */

import { type Cause, type Failure, isFault, type Match, type Signs } from "../core/failure.js";
import type { Dated, Finding } from "../core/result.js";
import { isRunaway, likeCause } from "../core/sameness.js";
import type { Past } from "../engines/past.js";
import type { Pool } from "../engines/pool.js";
import type { Rig } from "../engines/rig.js";
import { ageOf, hasMoved } from "./age.js";
import { examineApart } from "./apart.js";
import { apartFrom, byCase, failuresBehind, otherFailures, withOthers, withStep } from "./behind.js";
import type { Bench } from "./bench.js";
import type { Outcome } from "./check.js";
import { compare } from "./compare.js";
import { type Examined, examine } from "./examine.js";
import { rulesCovering } from "./intended.js";
import { reasonByLines, reasonByMatch, slipsIntoKnownCrash } from "./patterns.js";
import { showsSigns } from "./signs.js";

/** All that may excuse a failure in a run. It is plain data, so that it can go to another thread. */
export interface Excuses {
  patterns: { reason: string; match?: Match }[];
  witnesses: { reason: string; causes: Cause[]; signs?: Signs; past: Past }[];
  since?: Past;
}

export const NO_EXCUSES: Excuses = { patterns: [], witnesses: [] };

/** A failure as a run first saw it. */
export interface Sighting {
  failure: Failure;
  /** The reason, if the whole case is excused with no need to examine it. */
  known?: string;
  dated?: Dated;
  /** The reasons of the rules and the patterns that cover any of the case's failures. */
  covered?: string[];
}

export interface Judged extends Examined {
  /** The reason, if every failure of the case is excused. */
  known?: string;
  dated?: Dated;
  /** The reasons that have excused any of them. */
  covered?: string[];
  behind?: Finding["behind"];
}

/** The old findings of one symptom make one group. */
const oldReason = ({ name }: Past, { symptom }: Failure): string => `old at ${name}: ${symptom}`;

/** The outcome was checked without the known lines, and `rig` has the game with them. */
function withKnownLines(rig: Rig, outcome: Outcome): Failure[] {
  const { discarded, passedRelated = [] } = outcome;
  return discarded ? [] : [outcome, ...passedRelated].flatMap((one) => compare(rig, one.case, one.answers));
}

/** The outcome's failure, if it has one. */
export function firstFailure(rig: Rig, { patterns }: Excuses, outcome: Outcome): Sighting | undefined {
  const [failure] = outcome.failures;
  if (failure) return { failure };
  const [excused] = patterns.length === 0 ? [] : withKnownLines(rig, outcome);
  return excused && { failure: excused, known: reasonByLines(patterns, excused) };
}

/** The reasons of the entries whose `lines` have left a difference of this outcome out. */
export function linesCovering(rig: Rig, { patterns }: Excuses, outcome: Outcome): string[] {
  const byLines = patterns.filter(({ match }) => match?.lines && !match.command);
  const failures = byLines.length === 0 ? [] : withKnownLines(rig, outcome);
  const matches = (entry: Excuses["patterns"][number]): boolean => failures.some((one) => reasonByLines([entry], one));
  return byLines.filter(matches).map(({ reason }) => reason);
}

/** The reason for which a pattern or a rule excuses a failure that is no crash or hang. `first` is of the original case. */
function ownReason({ rig }: Pool, { patterns }: Excuses, failure: Failure, first: Failure): string | undefined {
  if (isFault(failure)) return undefined;
  const difference = asDivergence(failure);
  return reasonByMatch(patterns, difference) ?? rulesCovering(rig.game, difference, first.case)[0];
}

/** The kept output may be that of an engine that now gives none. A known difference from that engine is still known. */
function asDivergence(failure: Failure): Failure {
  const {
    verdict,
    silent = [],
    shown = [0],
    case: { expect },
  } = failure;
  if (verdict !== "regressed" || !expect || silent.length === 0) return failure;
  const answers = failure.answers.map((answer, place) => (silent.includes(place) ? expect : answer));
  return { ...failure, verdict: "diverge", answers, silent: undefined, shown: [silent[0], shown[0]] };
}

/** Excuses a seed's failures by the rules that need no shrinking, if they suffice. A case that is not excused leads. */
export async function sight(pool: Pool, excuses: Excuses, failures: Failure[]): Promise<Sighting> {
  const sightings: Sighting[] = [];
  for (const own of byCase(failures)) sightings.push(await sightCase(pool, excuses, own));
  const open = sightings.filter(({ known }) => known === undefined);
  // A relation may break on every seed, and would leave a rare difference on a related case without a group.
  const lead = open.find(({ failure }) => failure.verdict !== "broken relation") ?? open[0] ?? sightings[0];
  return {
    ...lead,
    failure: withOthers(lead.failure, failures),
    covered: sightings.flatMap(({ covered }) => covered ?? []),
  };
}

async function sightCase(pool: Pool, excuses: Excuses, failures: Failure[]): Promise<Sighting> {
  const [[failure], { since }] = [failures, excuses];
  const reasonOf = (one: Failure): string | undefined => ownReason(pool, excuses, one, failure);
  const all = [...failures];
  let open = failures;
  while (open.length > 0 && open.every(reasonOf)) {
    open = await failuresBehind(pool, open);
    all.push(...open);
  }
  const covering = (one: Failure): string[] => [
    ...rulesCovering(pool.rig.game, one, failure.case),
    ...excuses.patterns.flatMap((entry) => (isFault(one) ? undefined : reasonByMatch([entry], one)) ?? []),
  ];
  const seen = { failure, covered: all.map(asDivergence).flatMap(covering) };
  if (open.length === 0) return { ...seen, known: reasonOf(failure) };
  if (!since) return seen;
  // The answers are the same for each difference of the case, but an oracle also reads what is not compared.
  for (const one of failures.filter((other) => other === failure || other.verdict.startsWith("broken"))) {
    const dated = await ageOf(pool, since, one);
    if (dated.age !== "old") return { ...seen, dated };
  }
  return { ...seen, known: oldReason(since, failure), dated: { age: "old", past: since.name } };
}

/** Examines a failure. If it is excused, so must be all that it may hide, and the first that is not is returned. */
export async function judge(bench: Bench, excuses: Excuses, { others = [], ...seen }: Failure): Promise<Judged> {
  const first = await judgeCase(bench, excuses, seen);
  let { work, covered } = first;
  // An original takes the place of the failure as it was seen, so it takes over the seed's other cases.
  const inPlaceOf = (one: Failure, original: Failure): Failure =>
    withOthers(
      original,
      [seen, ...others].filter((other) => other !== one),
    );
  for (const other of first.known === undefined ? [] : others) {
    const judged = await judgeCase({ ...bench, onSmaller: undefined }, excuses, other);
    [work, covered] = [work + judged.work, [...(covered ?? []), ...(judged.covered ?? [])]];
    if (judged.known === undefined)
      return { ...judged, work, covered, original: inPlaceOf(other, judged.original ?? other) };
  }
  return { ...first, work, covered, original: first.original && inPlaceOf(seen, first.original) };
}

async function judgeCase(bench: Bench, excuses: Excuses, seen: Failure): Promise<Judged> {
  const { pool } = bench;
  const reasonOf = (one: Failure): string | undefined => ownReason(pool, excuses, one, seen);
  const isMatched = (one: Failure): boolean => reasonOf(one) !== undefined;
  // A difference that the user has asked for must not make the rest of its case look changed.
  const matched = isFault(seen) ? [] : compare(pool.rig, seen.case, seen.answers).filter(isMatched);
  const first: Judged = isMatched(seen)
    ? { ...(await examine({ ...bench, shrinkMs: 0 }, seen)), known: reasonOf(seen) }
    : await judgeOne(bench, excuses, seen, await apartFrom(pool, seen, matched));
  const quiet = { ...bench, onSmaller: undefined };
  // A flaky step later in the case takes the age from a steady one, and is the better finding.
  const doubted = first.dated?.age === "unproved" && first.failure.verdict === "diverge";
  for (const other of doubted && excuses.witnesses.length > 0 ? await otherFailures(pool, seen) : []) {
    const examined = await examine(quiet, other);
    if (examined.failure.verdict === "flaky") return { ...examined, dated: first.dated };
  }
  if (first.known === undefined) return first;

  let { work } = first;
  const covered = [first.known];
  let byPatterns = isMatched(seen) || (isFault(seen) && !first.dated);
  for (let lead: Failure | undefined = seen, isJudged = true; lead; isJudged = false) {
    const located: Failure = await withStep(pool, lead);
    const failures = [located, ...(await otherFailures(pool, located))];
    for (const [i, one] of failures.entries()) {
      if ((i === 0 && isJudged) || isMatched(one)) continue;
      const apart = await apartFrom(pool, one, [...failures.slice(0, i), ...failures.filter(isMatched)]);
      const judged = await judgeOne(quiet, excuses, apart, apart);
      work += judged.work;
      byPatterns &&= !judged.dated;
      // Once steps have been dropped, the failure has no place in the case as it was seen.
      const behind = { reason: first.known, index: isJudged ? one.index : undefined };
      if (judged.known === undefined) return { ...judged, work, covered, behind };
      covered.push(judged.known);
    }
    // Age has vouched for every frame of the case. What is left to find is another old bug, at a shrink for each step.
    const isVouchedFor = !byPatterns && (excuses.since !== undefined || pool.rig.game.traits !== undefined);
    [lead] = isVouchedFor ? [] : await failuresBehind(pool, failures);
  }
  return { ...first, work, covered };
}

/** A crash or a hang must not end as another one that is known. */
async function examineFault(bench: Bench, { patterns, witnesses }: Excuses, seen: Failure): Promise<Examined> {
  // Only the whole timeout tells a hang from a loop that runs out of memory, so those are told apart at the end.
  const shuns = async (smaller: Failure): Promise<boolean> =>
    !isRunaway(smaller) && slipsIntoKnownCrash(patterns, seen, smaller);
  const isMatched = (one: Failure): boolean => reasonByMatch(patterns, one) !== undefined;
  const shrunk = await examine({ ...bench, shuns }, seen);
  // A shrink that was switched off or cut short has not found the failing step.
  const needsStep = patterns.some(({ match }) => match?.command && match.crash);
  const examined = needsStep ? { ...shrunk, failure: await withStep(bench.pool, shrunk.failure) } : shrunk;
  const { failure, cause } = examined;
  const isWitnessed = witnesses.some(({ causes }) => causes.some((one) => likeCause(one, cause)));
  if (isWitnessed && isRunaway(seen) && failure.verdict !== seen.verdict)
    return examine({ ...bench, shrinkMs: 0 }, seen);
  if (!isMatched(failure) || isMatched(seen)) return examined;
  const whole = await withStep(bench.pool, seen);
  return isMatched(whole) ? examined : examine({ ...bench, shrinkMs: 0 }, whole);
}

/** `toDate` is the same failure, perhaps in a case with fewer steps. */
async function judgeOne(bench: Bench, excuses: Excuses, seen: Failure, toDate: Failure): Promise<Judged> {
  const { pool } = bench;
  const { patterns, witnesses, since } = excuses;
  const { game } = pool.rig;
  let examined = await (isFault(seen) ? examineFault(bench, excuses, seen) : examine(bench, seen));
  // A crash names its command only once it is shrunk.
  const byMatch = isFault(seen) ? reasonByMatch(patterns, examined.failure) : undefined;
  if (byMatch !== undefined) return { ...examined, known: byMatch };

  const original = examined.original ?? toDate;
  const ages = new Map<Past, Dated>();
  const ageAt = async (past: Past): Promise<Dated> => {
    ages.set(past, ages.get(past) ?? (await ageOf(pool, past, original)));
    return ages.get(past) as Dated;
  };
  if (since && (await ageAt(since)).age === "old")
    return { ...examined, known: oldReason(since, seen), dated: await ageAt(since) };

  const alikeNow = (): Excuses["witnesses"] =>
    witnesses.filter(({ causes }) => causes.some((cause) => likeCause(cause, examined.cause)));
  const excuse = async (): Promise<Judged | undefined> => {
    for (const { reason, signs, past } of alikeNow()) {
      const dated = showsSigns(game, original, signs) ? await ageAt(past) : undefined;
      if (dated?.age === "old") return { ...examined, known: reason, dated };
    }
    return undefined;
  };
  const excused = await excuse();
  const past = since ?? (alikeNow()[0] ?? witnesses.at(-1))?.past;
  if (excused || !past) return excused ?? examined;

  const dated = await ageAt(past);
  // An old finding may have shrunk into a regression that no seed has shown.
  const shrunk = dated.age === "old" && examined.shrunk !== "not" && (await ageOf(pool, past, examined.failure));
  if (shrunk && hasMoved(shrunk)) return { ...examined, dated: shrunk };
  const signs = alikeNow().flatMap((witness) => (showsSigns(game, original, witness.signs) ? [] : [witness.signs]));
  examined = await examineApart(bench, original, examined, { dated, past, signs });
  return (await excuse()) ?? { ...examined, dated };
}
