import { type AnyCase, textAt } from "../core/case.js";
import { answersOf, type Failure, sameSymptom } from "../core/failure.js";
import type { LoadedGame, Relation } from "../core/game.js";
import type { Pool } from "../engines/pool.js";
import { type Checked, checkFresh } from "./check.js";

/** How often a result must repeat before the rig believes that it is no accident. */
const REPEATS = 3;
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

/** Whether two runs of one case failed in just the same way. */
export function identical(first: Failure | undefined, second: Failure | undefined): boolean {
  if (!first || !second) return first === second;
  const others = answersOf(second);
  if (answersOf(first).some((answer) => "fault" in answer)) return sameSymptom(first, second);
  const sameText = answersOf(first).every(
    (answer, i) => textAt(answer, first.index) === textAt(others[i], first.index),
  );
  return sameSymptom(first, second) && first.index === second.index && sameText;
}

export function recurrenceIn({ failures }: Checked, seen: Failure): Failure | undefined {
  return failures.find((failure) => identical(seen, failure));
}

/** Returns the failure as new processes show it, if it comes back there every time. */
export async function repeatsAlone(pool: Pool, seen: Failure): Promise<Failure | undefined> {
  const { before: _, ...alone } = seen.case;
  // A hang costs a whole timeout, and seldom is an accident twice. A crash would need a process for each try.
  const times = answersOf(seen).some((answer) => "fault" in answer) ? 1 : REPEATS;
  const outcomes = await checkFresh(pool, alone, { relations: relationsOf(pool.rig.game, seen) }, times);
  const again = outcomes.map((outcome) => recurrenceIn(outcome, seen));
  return again.every(Boolean) ? { ...(again[0] as Failure), index: seen.index } : undefined;
}

/** Tells a steady failure from leaked state and from chance, in new processes. `earlier` gives the cases that ran before it. */
export async function confirm(pool: Pool, seen: Failure, earlier: () => Promise<AnyCase[]>): Promise<Confirmed> {
  const relations = relationsOf(pool.rig.game, seen);
  const { before, ...alone } = seen.case;
  const settle = async (tried: AnyCase): Promise<Failure | undefined | "unsteady"> => {
    const once = async (): Promise<Failure | undefined> => {
      const [outcome] = await checkFresh(pool, tried, { relations });
      return recurrenceIn(outcome, seen) ?? outcome.failures[0];
    };
    const first = await once();
    for (let left = first?.verdict === "hang" ? 0 : REPEATS - 1; left > 0; left--) {
      if (!identical(first, await once())) return "unsteady";
    }
    return first;
  };
  const flaky: Confirmed = { kind: "flaky", failure: seen };
  const byItself = await settle(alone);
  if (byItself === "unsteady") return flaky;
  if (byItself) return { kind: "steady", failure: byItself };

  const history = before ?? (await earlier());
  for (const reach of new Set(LEAK_REACHES.map((most) => Math.min(most, history.length)))) {
    if (reach === 0) break;
    const failure = await settle({ ...alone, before: history.slice(-reach) });
    if (failure === "unsteady") break;
    if (failure) return { kind: "leak", failure };
  }
  return flaky;
}
