/** Tells a steady failure from leaked state and from chance, by running its case again in new processes. */

import type { AnyCase } from "../core/case.js";
import { type Failure, isFault } from "../core/failure.js";
import type { LoadedGame, Relation } from "../core/game.js";
import { sameOutcome, sameSymptom } from "../core/sameness.js";
import { inputsOnly } from "../core/written.js";
import type { Pool } from "../engines/pool.js";
import type { Outcome } from "./check.js";
import { checkFresh, fresh } from "./probe.js";

/** How often an outcome must repeat before the rig believes that it is no accident. */
const REPEATS = 3;
/** How many cases back a leak of state can be traced. */
export const MEMORY_CASES = 1000;
/** How many of the earlier cases to try, in turn, as the source of a leak. */
const LEAK_REACHES = [1, 32, Number.POSITIVE_INFINITY];

export interface Confirmed {
  failure: Failure;
  /** `steady`: it fails alone, every time. `leak`: it fails only after the cases in its `before`. */
  kind: "steady" | "leak" | "flaky";
}

/** The relation to check again, if the failure is of one. */
export function relationsOf({ relations = [] }: LoadedGame, { verdict, symptom }: Failure): Relation<unknown>[] {
  return relations.filter(({ name }) => verdict === "broken relation" && name === symptom);
}

export function recurrenceIn({ failures }: Outcome, seen: Failure): Failure | undefined {
  return failures.find((failure) => sameOutcome(seen, failure));
}

/** Returns the failure as new processes show it, if it comes back there every time. */
export async function repeatsAlone(pool: Pool, seen: Failure): Promise<Failure | undefined> {
  const { before: _, ...alone } = seen.case;
  // A fault is tried once: a hang costs a whole timeout, and a crash a new process.
  const times = isFault(seen) ? 1 : REPEATS;
  const outcomes = await checkFresh(pool, alone, times, { relations: relationsOf(pool.rig.game, seen) });
  const again = outcomes.map((outcome) => recurrenceIn(outcome, seen));
  return again.every(Boolean) ? { ...(again[0] as Failure), index: seen.index } : undefined;
}

/** `earlier` gives the cases that the same processes ran before the failure was seen. */
export async function confirm(pool: Pool, seen: Failure, earlier?: () => Promise<AnyCase[]>): Promise<Confirmed> {
  const relations = relationsOf(pool.rig.game, seen);
  const { before, ...alone } = seen.case;
  const steadyOutcome = async (tried: AnyCase): Promise<Failure | undefined | "unsteady"> => {
    const once = async (): Promise<Failure | undefined> => {
      const outcome = await fresh(pool)(tried, { relations });
      // Another steady failure of the case must not stand in for the one that was seen. A crash may change its words.
      const isLike = (found: Failure): boolean =>
        (found.index === seen.index && sameSymptom(seen, found)) || (isFault(seen) && isFault(found));
      return recurrenceIn(outcome, seen) ?? outcome.failures.find(isLike);
    };
    const first = await once();
    for (let left = first?.verdict === "hang" ? 0 : REPEATS - 1; left > 0; left--) {
      const again = await once();
      if (first && again ? !sameOutcome(first, again) : first !== again) return "unsteady";
    }
    return first;
  };
  // The mark is in the origin, so every shrink candidate inherits it.
  const marked = { ...seen.case, origin: { ...seen.case.origin, flaky: true } };
  const flaky: Confirmed = { kind: "flaky", failure: { ...seen, case: marked } };
  const byItself = await steadyOutcome(alone);
  if (byItself === "unsteady") return flaky;
  if (byItself) return { kind: "steady", failure: byItself };

  const history = before ?? ((await earlier?.()) ?? []).map(inputsOnly);
  for (const reach of new Set(LEAK_REACHES.map((most) => Math.min(most, history.length)))) {
    if (reach === 0) break;
    const failure = await steadyOutcome({ ...alone, before: history.slice(-reach) });
    if (failure === "unsteady") break;
    if (failure) return { kind: "leak", failure };
  }
  return flaky;
}
