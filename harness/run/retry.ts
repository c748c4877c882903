/** Tries the cases that an earlier run has found on this run's engines. */

import type { Cause, Failure } from "../core/failure.js";
import { callOf, type Run } from "./context.js";
import { newErrorIn } from "./doubt.js";
import { hasRelations, type Planned, storedCase } from "./sources.js";

/** Of one group or sort of finding. */
export const MOST_TRIED = 500;
/** The first that still fails is often enough, and each hang costs a whole timeout. */
const LOT = 20;

export type Failed = Pick<Failure, "case"> & Partial<Pick<Failure, "verdict" | "answers" | "others">>;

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

/** If every engine refused the case, the fault was the generator's, so its seed is tried. */
export function failedBefore(name: string, was: Failed): Planned {
  const { seed, edge, options = {} } = was.case.origin ?? {};
  const stored = storedCase(name, was.case);
  return was.verdict === "invalid case" && seed !== undefined ? { ...stored, recipe: { seed, edge, options } } : stored;
}

/** Those that fail in warm processes or get a new error there, which is quick to tell. Of the discarded ones, and of each sort that is known at first sight, it gives only the first. */
export async function* failingAmong<F extends Failed>(run: Run, cases: readonly F[]): AsyncGenerator<F> {
  const { plan } = run.journal.record.progress;
  const told = new Set<string>();
  const isFirst = (sort: string): boolean => !told.has(sort) && Boolean(told.add(sort));
  const planned = (was: F): Planned => ({
    ...failedBefore("", was),
    relations: was.verdict === "broken relation" || hasRelations(plan, was.case.origin?.seed ?? 0),
  });
  for (let start = 0; start < cases.length; start += LOT) {
    const lot = cases.slice(start, start + LOT);
    const agreed = await run.jobs.ask("agreed", lot.map(planned), callOf(run));
    yield* lot.filter((was, i) => {
      const { answer, discarded, symptom, known } = agreed[i];
      if (discarded) return isFirst("discarded");
      if (answer && newErrorIn(run, answer, was)) return true;
      return symptom !== undefined && (known === undefined || isFirst(`${symptom}\n${known}`));
    });
  }
}
