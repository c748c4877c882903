/** Tries the cases that an earlier run has found on this run's engines. */

import type { Failure } from "../core/failure.js";
import { callOf, type Run } from "./context.js";
import { newErrorIn } from "./doubt.js";
import { type Planned, storedCase } from "./sources.js";

/** Of one group or sort of finding. */
export const MOST_TRIED = 500;
/** The first that still fails is often enough, and each hang costs a whole timeout. */
const LOT = 20;

export type Failed = Pick<Failure, "case"> & Partial<Pick<Failure, "verdict" | "answers" | "others">>;

/** If every engine refused the case, the fault was the generator's, so its seed is tried. */
export function failedBefore(name: string, was: Failed): Planned {
  const { seed, edge, options = {} } = was.case.origin ?? {};
  const stored = storedCase(name, was.case);
  return was.verdict === "invalid case" && seed !== undefined ? { ...stored, recipe: { seed, edge, options } } : stored;
}

/** Those that fail in warm processes or get a new error there, which is quick to tell, and the first that is discarded. */
export async function* failingAmong<F extends Failed>(run: Run, cases: readonly F[]): AsyncGenerator<F> {
  let discards = 0;
  for (let start = 0; start < cases.length; start += LOT) {
    const lot = cases.slice(start, start + LOT);
    const agreed = await run.jobs.ask(
      "agreed",
      lot.map((was) => ({ ...failedBefore("", was), relations: was.verdict === "broken relation" })),
      callOf(run),
    );
    yield* lot.filter((was, i) => {
      const { answer, discarded } = agreed[i];
      if (discarded) return discards++ === 0;
      return !answer || newErrorIn(run, answer, was);
    });
  }
}
