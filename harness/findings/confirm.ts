import { type Case, SIDES } from "../core/case.js";
import type { Relation } from "../core/game.js";
import { type Rig, withPair } from "../engines/pair.js";
import { type Failure, sameWay, textAt } from "./compare.js";
import { examine } from "./examine.js";

/** How often a result must repeat before the rig believes that it is no accident. */
const REPEATS = 3;
/** How many of the earlier cases to try, in turn, as the source of a leak. */
const LEAK_REACHES = [1, 32, Number.POSITIVE_INFINITY];

export interface Failing {
  case: Case;
  failure: Failure;
}

/** The relation to check again, if the failure is of one. */
export function relationsOf({ game }: Rig, { verdict, symptom }: Failure): Relation[] {
  return (game.relations ?? []).filter(({ name }) => verdict === "broken relation" && name === symptom);
}

export async function failureInFresh(
  rig: Rig,
  tried: Case,
  relations: readonly Relation[],
): Promise<Failure | undefined> {
  return (await withPair(rig, (pair) => examine(pair, tried, relations))).failure;
}

export function identical(first: Failure | undefined, second: Failure | undefined): boolean {
  if (!first || !second) return first === second;
  if (!sameWay(first, second) || first.index !== second.index) return false;
  return SIDES.every(
    (side) => "fault" in first[side] || textAt(first[side], first.index) === textAt(second[side], first.index),
  );
}

export interface Confirmed extends Failing {
  /** `steady`: fails alone, every time. `leak`: fails only after the cases in `before`. */
  kind: "steady" | "leak" | "flaky";
}

/** Tells a steady failure from leaked state and from chance, in fresh processes. */
export async function confirm(rig: Rig, seen: Failing, earlier: () => Case[]): Promise<Confirmed> {
  const relations = relationsOf(rig, seen.failure);
  const { before, ...alone } = seen.case;
  const repeats = await withPair(rig, async (pair) => {
    // A hang costs a whole timeout, and seldom is an accident twice.
    for (let left = seen.failure.verdict === "hang" ? 1 : REPEATS; left > 0; left--) {
      if (!identical(seen.failure, (await examine(pair, alone, relations)).failure)) return false;
    }
    return true;
  });
  if (repeats) return { kind: "steady", case: alone, failure: seen.failure };

  const settle = async (tried: Case): Promise<Failure | undefined | "unsteady"> => {
    const first = await failureInFresh(rig, tried, relations);
    for (let left = REPEATS - 1; left > 0; left--) {
      if (!identical(first, await failureInFresh(rig, tried, relations))) return "unsteady";
    }
    return first;
  };
  const flaky: Confirmed = { kind: "flaky", ...seen };
  const byItself = await settle(alone);
  if (byItself === "unsteady") return flaky;
  if (byItself) return { kind: "steady", case: alone, failure: byItself };

  const history = before ?? earlier();
  for (const reach of new Set(LEAK_REACHES.map((most) => Math.min(most, history.length)))) {
    if (reach === 0) break;
    const preceded = { ...alone, before: history.slice(-reach) };
    const failure = await settle(preceded);
    if (failure === "unsteady") break;
    if (failure) return { kind: "leak", case: preceded, failure };
  }
  return flaky;
}
