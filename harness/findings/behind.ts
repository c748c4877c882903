/** What an excused failure may hide: the other failures of its case, and those that show once its step is dropped. */
import { type AnyCase, textAt } from "../core/case.js";
import { type Failure, isFault } from "../core/failure.js";
import { sameOutcome, sameSymptom } from "../core/sameness.js";
import type { Pool } from "../engines/pool.js";
import { compare } from "./compare.js";
import { checkOptionsFor, HANG_MS } from "./examine.js";
import { warm } from "./probe.js";
import { located } from "./reduce.js";

/** A seed's failures, case by case: relations add those of their related cases. */
export function byCase(failures: readonly Failure[]): Failure[][] {
  const cases = new Set(failures.map((failure) => failure.case));
  return [...cases].map((own) => failures.filter((failure) => failure.case === own));
}

/** One of a seed's failures, with the first of each other case. If it is excused, those must be too. */
export function withOthers(lead: Failure, failures: readonly Failure[]): Failure {
  const others = byCase(failures).flatMap(([first]) => (first.case === lead.case ? [] : first));
  return others.length > 0 ? { ...lead, others } : lead;
}

/** The case without the steps at which these failures show. */
export function withoutSteps(whole: AnyCase, failures: readonly Failure[]): AnyCase {
  const script = whole.script.filter((_, i) => !failures.some(({ index }) => index === i + 1));
  return { ...whole, script, expect: undefined, malformed: undefined };
}

/** Returns the failure in its case without the steps of these others, if it still shows there. */
export async function apartFrom(pool: Pool, failure: Failure, others: readonly Failure[]): Promise<Failure> {
  const { index = 0 } = failure;
  const gone = others.filter((other) => other.case === failure.case && other.index && other.index !== index);
  if (gone.length === 0 || failure.verdict === "regressed") return failure;
  const before = new Set(gone.flatMap((other) => ((other.index ?? 0) < index ? [other.index] : []))).size;
  const { failures } = await warm(pool)(withoutSteps(failure.case, gone));
  return failures.find((found) => sameSymptom(failure, found) && found.index === index - before) ?? failure;
}

/** A crash or a hang with the step at which it strikes, in its whole case. */
export async function withStep(pool: Pool, seen: Failure): Promise<Failure> {
  if (!isFault(seen) || seen.index !== undefined) return seen;
  const options = checkOptionsFor(pool.rig, seen, HANG_MS.long);
  const { index } = await located(seen, async (tried) => (await warm(pool)(tried, options)).failures);
  return { ...seen, index };
}

/** A crash or a hang leaves no frames at all, so the steps before it are compared in a case of their own. */
export async function otherFailures(pool: Pool, seen: Failure): Promise<Failure[]> {
  let rest = seen.case;
  if (isFault(seen)) {
    const { index } = seen;
    if (!index) return compare(pool.rig, seen.case, seen.answers).slice(1);
    const { script, expect: kept } = seen.case;
    const frames = kept && "frames" in kept ? kept.frames.slice(0, index) : [];
    // A function shows nothing before its first step, and without a script it is called with the setup.
    rest = { ...seen.case, script: script.slice(0, index - 1), expect: frames.some(Boolean) ? { frames } : undefined };
  }
  const relations = seen.verdict.startsWith("broken") ? pool.rig.game.relations : [];
  // A flaky or leaked difference shows only in the answers that were seen.
  const all = [
    seen,
    ...compare(pool.rig, seen.case, seen.answers),
    ...(await warm(pool)(rest, { relations })).failures.filter((failure) => failure.case === rest),
  ];
  return all.filter((failure, i) => i > 0 && !all.slice(0, i).some((earlier) => sameOutcome(earlier, failure)));
}

/**
 * Drops the steps of a case's failures and runs it again, if it has steps that no failure accounts for: a later one at
 * which the engines differ too, or any after a crash or that the invariants have not seen. Returns the failures that then show.
 */
export async function failuresBehind(pool: Pool, failures: readonly Failure[]): Promise<Failure[]> {
  const [first] = failures;
  const { case: whole, answers } = first;
  const dropped = failures.filter((failure) => failure.index && (failure.verdict === "diverge" || isFault(failure)));
  const isUnchecked = (index: number): boolean =>
    isFault(first) || (Boolean(pool.rig.game.invariants?.length) && index > (first.index ?? 0));
  const isOpen = (index: number): boolean =>
    !dropped.some((failure) => failure.index === index) &&
    (isUnchecked(index) || answers.some((answer) => textAt(answer, index) !== textAt(answers[0], index)));
  const from = isFault(first) ? (first.index ?? whole.script.length) : 0;
  if (dropped.length === 0 || !whole.script.some((_, i) => i >= from && isOpen(i + 1))) return [];
  return (await warm(pool)(withoutSteps(whole, dropped))).failures;
}
