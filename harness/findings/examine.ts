/**
 * Examines a failure: repeats it, shrinks it, finds its cause, and confirms the shrunk case in new processes.
 *
 * 1. Most failures repeat in warm processes, and are shrunk there.
 * 2. Any other is first classed as steady, leaked or flaky, and then shrunk with a probe that suits its class.
 * 3. If new processes do not bear the shrunk case out, the failure stays as it was seen.
 */

import type { AnyCase } from "../core/case.js";
import { type Cause, type Failure, isFault, type Signs } from "../core/failure.js";
import type { Shrunk } from "../core/result.js";
import { causeKey, isRunaway, sameSymptom } from "../core/sameness.js";
import { UNASKED } from "../engines/reply.js";
import type { Rig } from "../engines/rig.js";
import { within } from "../engines/stopping.js";
import { likeSymptom } from "./aims.js";
import { Attempts, SHRINK_WORK, WorkSpent } from "./attempts.js";
import { type Bench, usualSteps } from "./bench.js";
import { causeOf } from "./cause.js";
import type { CheckOptions, Outcome } from "./check.js";
import { type Confirmed, confirm, recurrenceIn, relationsOf, repeatsAlone } from "./confirm.js";
import { rulesCovering } from "./intended.js";
import { learnSigns } from "./neighbours.js";
import { fresh, type Probe, probeOn, repeated } from "./probe.js";
import { reduce } from "./reduce.js";
import { sizeOf, textOf } from "./size.js";

/** A flaky candidate is kept if it fails in one of this many runs. */
const FLAKY_RUNS = 5;
/** While a hang is shrunk, a candidate that takes this long counts as hanging. The long time is for when the short one misled. */
export const HANG_MS = { short: 150, long: 1000 };
const CANDIDATES_AHEAD = 6;
/** The limit on the clock when counted work bounds a shrink. Only a very slow engine meets it. */
const BACKSTOP_MS = 30 * 60_000;

export interface Examined {
  failure: Failure;
  cause: Cause;
  signs?: Signs;
  shrunk: Shrunk;
  size: number[];
  /** What it cost, in the units of engines/lineup.ts. */
  work: number;
  /** For leaked state or a flaky case: the failure as it was seen, with what its case needs to fail again. */
  original?: Failure;
}

type Unsized = Omit<Examined, "size">;

export async function examine(bench: Bench, seen: Failure): Promise<Examined> {
  const mayBeSteady = !seen.case.before && !seen.case.origin?.flaky && !isStray(seen);
  const quick = mayBeSteady ? await inWarmProcesses(bench, seen) : undefined;
  const examined = quick ?? (await inNewProcesses(bench, await confirm(bench.pool, seen, bench.earlier)));
  const signs = await learnSigns(bench, seen, examined.failure, examined.shrunk);
  return { ...examined, signs, size: sizeOf(bench.pool.rig.game, examined.failure.case) };
}

/** How to check other cases for this failure: with its relation, and with a short timeout if it hangs. */
export function checkOptionsFor({ game, limits }: Rig, seen: Failure, hangMs?: number): CheckOptions {
  const timeoutMs = isRunaway(seen) && hangMs ? Math.min(hangMs, limits.timeoutMs) : undefined;
  return { relations: relationsOf(game, seen), timeoutMs };
}

/** Returns nothing if the failure proves unsteady, which state in used processes may also cause. */
async function inWarmProcesses(bench: Bench, seen: Failure): Promise<Unsized | undefined> {
  const { pool, memory } = bench;
  const isSound = (result?: Unsized): boolean => result !== undefined && result.shrunk !== "partly" && !isFault(seen);
  const examined = await pool.warm(async (lineup) => {
    const probe = probeOn(pool.rig, lineup);
    const again = await probe(seen.case, checkOptionsFor(pool.rig, seen, HANG_MS.short));
    return recurrenceIn(again, seen) && shrink(bench, { kind: "steady", failure: seen }, probe, HANG_MS.short);
  }, isSound);
  if (!examined || memory.confirmed.has(causeKey(examined.cause))) return examined;
  const confirmed = await borneOut(bench, examined);
  // A hang may be one only under the short timeout, so each is confirmed.
  if (confirmed && !isRunaway(confirmed.failure)) memory.confirmed.add(causeKey(confirmed.cause));
  return confirmed;
}

async function inNewProcesses(bench: Bench, { kind, failure }: Confirmed): Promise<Unsized> {
  const { pool } = bench;
  const runs = kind === "flaky" ? FLAKY_RUNS : 1;
  const shrinkWith = (probe: Probe): Promise<Unsized> =>
    shrink(
      bench,
      { kind, failure },
      repeated(probe, runs, (found) => sameSymptom(failure, found)),
      HANG_MS.long,
    );
  const needsFresh = kind === "leak" || isStray(failure);
  const examined = await (needsFresh
    ? shrinkWith(fresh(pool))
    : pool.fresh((own) => shrinkWith(probeOn(pool.rig, own))));
  const whole: Unsized = { ...examined, failure, cause: await causeOf(pool.rig.game, failure), shrunk: "not" };
  if (kind === "steady") return (await borneOut(bench, examined)) ?? whole;
  if (kind === "flaky") return withVerdict({ ...examined, original: failure }, "flaky", "not in every run");
  // A shrunk case that fails without its earlier cases has slipped to another bug.
  const alone = await fresh(pool)({ ...examined.failure.case, before: undefined }, checkOptionsFor(pool.rig, failure));
  const kept = { ...(alone.failures.length > 0 ? whole : examined), original: failure };
  return withVerdict(kept, "leaked state", "only after other cases in the same process");
}

/** Shrinking ran in used processes or with a short timeout, so its result is tried again without either. */
async function borneOut({ pool }: Bench, examined: Unsized): Promise<Unsized | undefined> {
  const failure = await repeatsAlone(pool, examined.failure);
  // With the whole timeout, what seemed a hang may run out of memory.
  const shows = failure && isRunaway(failure) && { verdict: failure.verdict, symptom: failure.symptom };
  return failure && { ...examined, failure, cause: { ...examined.cause, ...shows } };
}

/** Shrinks the failure, and finds what the smallest case needs. */
async function shrink(
  bench: Bench,
  { kind, failure: seen }: Confirmed,
  probe: Probe,
  hangMs: number,
): Promise<Unsized> {
  const { pool, options, shrinkMs, onSmaller } = bench;
  const { game } = pool.rig;
  // A regression's kept output belongs to its case as it stands.
  if (shrinkMs === 0 || seen.verdict === "regressed")
    return { failure: seen, cause: await causeOf(game, seen), shrunk: "not", work: 0 };

  const checkOptions = checkOptionsFor(pool.rig, seen, hangMs);
  // Any other failure needs new processes, a timeout or several runs for each try, so its case is not varied to find its needs.
  const isCheap = kind === "steady" && !isFault(seen) && seen.case.via === undefined;
  // A difference that no rule covers must not end as one that is meant.
  const isCovered = (found: Failure): boolean => rulesCovering(game, found).length > 0;
  const mayBeCovered = isCovered(seen);
  const shuns = async (found: Failure): Promise<boolean> =>
    (!mayBeCovered && isCovered(found)) || ((await bench.shuns?.(found)) ?? false);
  let [best, finished, work] = [seen, false, 0];
  const cause = await within(shrinkMs ?? BACKSTOP_MS, pool.signal, async (signal) => {
    const attempts = new Attempts({
      probe: async (candidate) => withoutShunned(shuns, await probe(candidate, checkOptions)),
      width: isCheap && !bench.shuns ? CANDIDATES_AHEAD : 1,
      mostWork: shrinkMs === undefined ? SHRINK_WORK : Number.POSITIVE_INFINITY,
      signal,
    });
    const stillFails = (changed: AnyCase): Promise<boolean> =>
      attempts.shows(changed, (found) => sameSymptom(best, found));
    const failsAlike = (changed: AnyCase): Promise<boolean> =>
      attempts.shows(changed, (found) => likeSymptom(best, found));
    try {
      const { variations, ...reduced } = await reduce(game, seen, attempts, options, (smaller) => {
        best = smaller;
        onSmaller?.(smaller);
      });
      const varies = reduced.finished && (isCheap || variations.length > 0);
      const trials = {
        stillFails,
        failsAlike,
        usualSteps: () => usualSteps(bench),
        variations,
        coincidences: reduced.coincidences,
      };
      const needed = await causeOf(game, reduced.best, varies ? trials : undefined);
      finished = reduced.finished;
      return needed;
    } catch (error) {
      if (!(error instanceof WorkSpent)) throw error;
      return await causeOf(game, best);
    } finally {
      work = attempts.work;
    }
  });
  const shrunk = finished ? (textOf(best.case) === textOf(seen.case) ? "not" : "fully") : "partly";
  // Where the clock cut a shrink off is chance, so the cause is then that of the case as it was seen.
  return { failure: best, cause: cause ?? (await causeOf(game, seen)), shrunk, work };
}

async function withoutShunned(shuns: Required<Bench>["shuns"], outcome: Outcome): Promise<Outcome> {
  const failures: Failure[] = [];
  for (const failure of outcome.failures) if (!(await shuns(failure))) failures.push(failure);
  return { ...outcome, failures };
}

/** Output that nobody asked for shows only when the process ends, so each try needs a new one. */
export function isStray({ answers }: Failure): boolean {
  return answers.some((answer) => "fault" in answer && answer.message.startsWith(UNASKED));
}

/** An unsteady case shrinks too loosely for its traits to mean much, so they are left out of its cause. */
function withVerdict(examined: Unsized, verdict: Failure["verdict"], when: string): Unsized {
  const steady = examined.failure.verdict;
  const was = ["diverge", "crash", "hang"].includes(steady) ? {} : { was: steady };
  const failure = { ...examined.failure, ...was, verdict, message: `${when}, ${examined.failure.message}` };
  return { ...examined, failure, cause: { verdict, symptom: examined.cause.symptom, traits: [], ...was } };
}
