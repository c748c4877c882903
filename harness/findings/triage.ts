import { setTimeout as sleep } from "node:timers/promises";
import type { Case } from "../core/case.js";
import type { Pair, Rig } from "../engines/pair.js";
import { Pool } from "../engines/pool.js";
import { type Failure, sameWay } from "./compare.js";
import { type Confirmed, confirm, type Failing, failureInFresh, relationsOf } from "./confirm.js";
import { examine } from "./examine.js";
import { shrink } from "./shrink.js";

export const DEFAULT_SHRINK_MS = 8000;
/** A flaky candidate is kept if it fails in one of so many runs. */
const FLAKY_RUNS = 5;
/** While a hang is shrunk, a candidate that takes this long counts as hanging; the result is checked in full. */
const HANG_PROBE_MS = 500;

/** Writing every better case to disk would take longer than finding it. */
const TELL_EVERY_MS = 250;

export interface TriageOptions {
  shrinkMs: number;
  /** The cases that the same processes ran before. */
  earlier?(): Case[];
  onBetter?(best: Failing): void;
  pool?: Pool;
}

/** From a failure as first seen to its true verdict and its smallest case. */
export async function triage(base: Rig, seen: Failing, options: TriageOptions): Promise<Failing> {
  // An engine that crashes or hangs may do so while it waits in the pool, which would change the failure.
  const pool = seen.failure.index === undefined || seen.case.via ? undefined : options.pool;
  const rig: Rig = pool ? { ...base, newPair: () => pool.fresh() } : base;
  const startedAt = performance.now();
  const confirmed = await confirm(rig, seen, options.earlier ?? (() => []));
  // Confirming a leak takes seconds, and a hang a whole timeout: that counts, but never starves the shrink.
  const budgetMs = Math.max(options.shrinkMs / 2, options.shrinkMs - (performance.now() - startedAt));
  const judged = (failing: Failing): Failing => ({
    case: failing.case,
    failure: verdictFor(confirmed.kind, failing.failure),
  });
  // The kept output belongs to the case as it stands.
  if (confirmed.failure.verdict === "regressed" || options.shrinkMs === 0) return judged(confirmed);

  let toldAt = performance.now();
  const onBetter = (best: Failing): void => {
    if (performance.now() - toldAt < TELL_EVERY_MS) return;
    toldAt = performance.now();
    options.onBetter?.(judged(best));
  };
  // State that has leaked in the pool's warm pair can mislead a shrink; then it is done again in a new pair.
  for (const warm of pool && confirmed.kind === "steady" ? [pool.warm, undefined] : [undefined]) {
    const smallest = await shrinkConfirmed(base, confirmed, budgetMs, onBetter, warm);
    const checked = await confirmShrunk(rig, confirmed, smallest);
    if (checked) return judged(checked);
  }
  return judged(confirmed);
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
  warm?: Pair,
): Promise<Failing> {
  const relations = relationsOf(rig, start.failure);
  const timeoutMs = Math.min(
    rig.limits.timeoutMs,
    start.failure.verdict === "hang" ? HANG_PROBE_MS : Number.POSITIVE_INFINITY,
  );
  const own = new Pool({ ...rig, limits: { ...rig.limits, timeoutMs } });
  let single: Pair | undefined;
  const nextPair = (): Pair => {
    if (start.kind !== "leak") return warm ?? own.warm;
    single?.close();
    single = own.fresh();
    return single;
  };
  const attempt = async (candidate: Case): Promise<Failure | undefined> => {
    for (let left = start.kind === "flaky" ? FLAKY_RUNS : 1; left > 0; left--) {
      const { failure } = await examine(nextPair(), candidate, relations);
      if (sameWay(start.failure, failure)) return failure;
    }
    return undefined;
  };
  const timer = new AbortController();
  const timeUp = sleep(budgetMs, undefined, { signal: timer.signal }).catch(() => {});
  const cheap = start.kind === "steady" && start.failure.index !== undefined && !start.case.via;
  try {
    return await shrink(rig.game, start, { attempt, width: cheap ? 4 : 1, timeUp, onBetter });
  } finally {
    timer.abort();
    single?.close();
    own.close();
  }
}

/** Shrinking ran in used processes or with a short timeout, so its result is confirmed too. */
async function confirmShrunk(rig: Rig, { kind, failure }: Confirmed, smallest: Failing): Promise<Failing | undefined> {
  if (kind === "flaky") return smallest;
  const { before: _, ...alone } = smallest.case;
  const again = await failureInFresh(rig, alone, relationsOf(rig, failure));
  if (kind === "leak") return again ? undefined : smallest;
  return sameWay(failure, again) ? { case: alone, failure: again } : undefined;
}
