/**
 * Shares a source's cases among the jobs, and yields their verdicts in the source's order, whatever the number of jobs.
 *
 * A job works ahead, so it may die on a later case before it has handed out an earlier verdict. Its open cases are then
 * run again one at a time, and the sweep ends with the error only after every case before the fatal one has its verdict.
 */
import type { KnownDivergence } from "../core/failure.js";
import type { Recipe } from "../core/make.js";
import { ahead } from "../engines/stopping.js";
import type { JobHandle, Jobs } from "./jobs.js";
import type { Planned, Source } from "./sources.js";
import type { Batch } from "./sweeper.js";

/** A job is given cases in lots that take about this long, and has this many lots waiting. */
const LOT_MS = 250;
const LOTS_AHEAD = 4;
const LOT_CASES = { least: 16, most: 2000 };
/** How many cases back a leak of state can be traced. */
export const MEMORY_CASES = 1000;

export interface Swept extends Batch {
  /** The batch's last case. A batch of no cases reports output that came after the last reply of this one. */
  last: Planned;
  /** Returns what the same processes ran before that case. */
  earlier(): Recipe[];
}

interface Lot {
  place: number;
  cases: Planned[];
  /** The lots that the same job had before. */
  history: Planned[][];
}

export async function* sweep(
  jobs: Jobs,
  source: Source,
  known: KnownDivergence[],
  signal: AbortSignal,
): AsyncGenerator<Swept> {
  const left = source[Symbol.iterator]();
  const open: Lot[] = [];
  const lanes: { job: JobHandle; history: Planned[][] }[] = [];
  let death: unknown;

  const take = async ({ place, cases }: Lot, taken: number): Promise<Batch> => {
    const { job } = lanes[place];
    try {
      return await job.ask("take", cases.length - taken, { signal });
    } catch (error) {
      if (!job.hasDied) throw error;
      death ??= error;
    }
    const [again, one] = [jobs.at(place), cases.slice(taken, taken + 1)];
    await again.ask("queue", { cases: one, known }, { signal });
    return again.ask("take", 1, { signal });
  };

  try {
    for (let handedOut = 0, length = LOT_CASES.least; ; ) {
      while (!death && open.length < LOTS_AHEAD * jobs.count) {
        const cases: Planned[] = [];
        for (let step = left.next(); !step.done && cases.push(step.value) < length; ) step = left.next();
        if (cases.length === 0) break;
        const place = handedOut++ % jobs.count;
        lanes[place] ??= { job: jobs.at(place), history: [] };
        const lane = lanes[place];
        // An error here comes back with the lot's first batch.
        ahead(lane.job.ask("queue", { cases, known }, { signal }));
        open.push({ place, cases, history: lane.history });
        lane.history = lastLots([...lane.history, cases]);
      }
      const lot = open.shift();
      if (!lot) break;
      const { cases, history } = lot;
      let waitedMs = 0;
      for (let taken = 0; taken < cases.length; ) {
        const askedAt = performance.now();
        const batch = await take(lot, taken);
        waitedMs += performance.now() - askedAt;
        taken += batch.compared;
        const last = taken - 1;
        yield { ...batch, last: cases[last], earlier: () => recipesOf([...history, cases.slice(0, last)]) };
      }
      const fitting = (cases.length * LOT_MS) / (waitedMs * jobs.count);
      length = Math.round(
        Math.max(LOT_CASES.least, Math.min(LOT_CASES.most, 2 * cases.length, (length + fitting) / 2)),
      );
    }
    if (death) throw death;

    const strays = await Promise.all(lanes.map(({ job }) => job.ask("finishSweep", undefined, { signal })));
    for (const [place, failure] of strays.entries()) {
      const [last] = lanes[place].history.flat().slice(-1);
      const none = { compared: 0, hollow: 0, discarded: 0, work: 0, tally: {} };
      if (failure) yield { ...none, sighting: { failure }, last, earlier: () => [] };
    }
  } finally {
    for (const { job } of lanes) ahead(job.ask("closeSweep", undefined));
  }
}

function recipesOf(lots: Planned[][]): Recipe[] {
  return lots
    .flat()
    .slice(-MEMORY_CASES)
    .map(({ recipe }) => recipe);
}

/** The last lots that together hold the cases which a leak is traced through. */
function lastLots(lots: Planned[][]): Planned[][] {
  let first = lots.length;
  for (let cases = 0; first > 0 && cases < MEMORY_CASES; first--) cases += lots[first - 1].length;
  return lots.slice(first);
}
