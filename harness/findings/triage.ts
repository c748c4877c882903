import { setTimeout as sleep } from "node:timers/promises";
import type { Case } from "../case.js";
import { Pair, type Rig } from "../engines/pair.js";
import { type Failure, sameWay } from "./compare.js";
import { type Confirmed, confirm, type Failing, failureInFresh, relationsOf } from "./confirm.js";
import { examine } from "./examine.js";
import { shrink } from "./shrink.js";

export const DEFAULT_SHRINK_MS = 8000;
/** A flaky candidate is kept if it fails in one of so many runs. */
const FLAKY_RUNS = 5;
/** While a hang is shrunk, a candidate that takes this long counts as hanging; the result is checked in full. */
const HANG_PROBE_MS = 500;

export interface TriageOptions {
  shrinkMs: number;
  /** The cases that the same processes ran before. */
  earlier?(): Case[];
  onBetter?(best: Failing): void;
}

/** From a failure as first seen to its true verdict and its smallest case. */
export async function triage(rig: Rig, seen: Failing, options: TriageOptions): Promise<Failing> {
  const confirmed = await confirm(rig, seen, options.earlier ?? (() => []));
  const judged = (failing: Failing): Failing => ({
    case: failing.case,
    failure: verdictFor(confirmed.kind, failing.failure),
  });
  // The kept output belongs to the case as it stands.
  if (confirmed.failure.verdict === "regressed" || options.shrinkMs === 0) return judged(confirmed);
  const smallest = await shrinkConfirmed(rig, confirmed, options.shrinkMs, (best) => options.onBetter?.(judged(best)));
  return judged((await holds(rig, confirmed, smallest)) ? smallest : confirmed);
}

function verdictFor(kind: Confirmed["kind"], failure: Failure): Failure {
  if (kind === "steady") return failure;
  return kind === "leak"
    ? { ...failure, verdict: "leaked state", message: `only after other cases in the same process, ${failure.message}` }
    : { ...failure, verdict: "flaky", message: `not in every run, ${failure.message}` };
}

async function shrinkConfirmed(
  rig: Rig,
  start: Confirmed,
  budgetMs: number,
  onBetter: (best: Failing) => void,
): Promise<Failing> {
  const relations = relationsOf(rig, start.failure);
  const hangs = start.failure.verdict === "hang";
  const probing = hangs
    ? { ...rig, limits: { ...rig.limits, timeoutMs: Math.min(rig.limits.timeoutMs, HANG_PROBE_MS) } }
    : rig;
  let pair = new Pair(probing);
  const attempt = async (candidate: Case): Promise<Failure | undefined> => {
    for (let left = start.kind === "flaky" ? FLAKY_RUNS : 1; left > 0; left--) {
      const used = pair;
      // A leak needs new processes each time; the next pair starts while this one works.
      if (start.kind === "leak") pair = new Pair(probing);
      spent = used;
      const { failure } = await examine(used, candidate, relations);
      if (used !== pair) used.close();
      if (sameWay(start.failure, failure)) return failure;
    }
    return undefined;
  };
  let spent = pair;
  const timer = new AbortController();
  const timeUp = sleep(budgetMs, undefined, { signal: timer.signal }).catch(() => {});
  const cheap = start.kind === "steady" && start.failure.index !== undefined && !start.case.via;
  try {
    return await shrink(rig.game, start, { attempt, width: cheap ? 4 : 1, timeUp, onBetter });
  } finally {
    timer.abort();
    spent.close();
    pair.close();
  }
}

/** Shrinking ran in used processes or with a short timeout, so its result is confirmed too. */
async function holds(rig: Rig, { kind, failure }: Confirmed, smallest: Failing): Promise<boolean> {
  if (kind === "flaky") return true;
  const { before: _, ...alone } = smallest.case;
  const again = await failureInFresh(rig, alone, relationsOf(rig, failure));
  if (kind === "leak") return again === undefined;
  if (sameWay(failure, again)) smallest.failure = again;
  return sameWay(failure, again);
}
