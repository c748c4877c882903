/** Tries the cases that an earlier run has found on this run's engines. */

import { existsSync } from "node:fs";
import type { AnyCase } from "../core/case.js";
import type { Cause, Failure } from "../core/failure.js";
import { DEFAULTS } from "../core/options.js";
import { inputsOnly, jsonOf } from "../core/written.js";
import { ageOnRecord } from "../findings/age.js";
import { callOf, type Run } from "./context.js";
import { newErrorIn } from "./doubt.js";
import { type Failed, goesBySeed } from "./failed.js";
import { hasRelations, type Planned, storedCase } from "./sources.js";

/** Of one group or sort of finding. */
export const MOST_TRIED = 500;
/** The first that still fails is often enough, and each hang costs a whole timeout. */
const LOT = 20;

/** Findings of one sort, or a witness. */
export interface Lead<F extends Failed = Failed> {
  /** With `settled` false, it is only the symptom that they were first seen with. */
  cause?: Cause;
  settled?: boolean;
  known?: string;
  /** No night has yet seen whether it is fixed, so a doubt about that counts. */
  isOpen?: boolean;
  /** The first is the smallest. They are read only if needed. */
  cases(): Iterable<F>;
}

export function failedBefore(run: Run, name: string, was: Failed): Planned {
  const { seed, edge, options = {} } = was.case.origin ?? {};
  const stored = storedCase(name, { ...was.case, expect: keptOutputOf(run, was.case) });
  return goesBySeed(was) && seed !== undefined ? { ...stored, recipe: { seed, edge, options } } : stored;
}

/** A regression case may have been kept again or deleted since. A run that reads none goes by the stored copy. */
export function keptOutputOf({ journal, kept = [] }: Run, stored: AnyCase): AnyCase["expect"] {
  const { plan, night } = journal.record.progress;
  // A night looks for its folder by itself, and git drops a folder with its last file.
  const knowsCases = plan.regressionsFolder !== undefined || (night && !existsSync(DEFAULTS.regressions));
  if (!stored.expect || !knowsCases) return stored.expect;
  const inputs = jsonOf(inputsOnly(stored));
  return kept.find((one) => jsonOf(inputsOnly(one)) === inputs)?.expect;
}

/** A stored case that needs a closer look. */
interface Sifted<F> {
  was: F;
  /** How the case itself fails now. */
  seen?: Failure;
}

interface Sifting {
  /** Whether to check the relations on each case whose seed takes them, and not only on one that broke a relation. */
  withRelations?: boolean;
  /** Whether to pass over a case that fails with the very answers that are on record. */
  skipsUnchanged?: boolean;
}

/**
 * Those that fail in warm processes or get a new error there, which is quick to tell. Of the discarded ones, and of each
 * sort that is known at first sight, it gives only the first.
 */
export async function* failingAmong<F extends Failed>(
  run: Run,
  cases: readonly F[],
  how: Sifting = {},
): AsyncGenerator<Sifted<F>> {
  const { plan } = run.journal.record.progress;
  const told = new Set<string>();
  const isFirst = (sort: string): boolean => !told.has(sort) && Boolean(told.add(sort));
  const planned = (was: F): Planned => ({
    ...failedBefore(run, "", was),
    relations:
      was.verdict === "broken relation" || Boolean(how.withRelations && hasRelations(plan, was.case.origin?.seed ?? 0)),
  });
  for (let start = 0; start < cases.length; start += LOT) {
    const lot = cases.slice(start, start + LOT);
    const agreed = await run.jobs.ask("agreed", lot.map(planned), callOf(run));
    yield* lot.flatMap((was, i): Sifted<F>[] => {
      const { answers, passes, discarded, failure, known } = agreed[i];
      if (discarded) return isFirst("discarded") ? [{ was }] : [];
      if (newErrorIn(run, answers, was)) return [{ was }];
      if (!failure || (how.skipsUnchanged && !passes && isUnchanged(run, was, failure))) return [];
      return known === undefined || isFirst(`${failure.symptom}\n${known}`)
        ? [{ was, seen: passes ? undefined : failure }]
        : [];
    });
  }
}

function isUnchanged({ rig }: Run, was: Failed, seen: Failure): boolean {
  const isAlike = was.verdict === seen.verdict && was.answers?.length === seen.answers.length;
  return isAlike && !seen.others && ageOnRecord(rig, "", { ...seen, ...was }, seen).age === "old";
}
