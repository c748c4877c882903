/**
 * Shares a source's cases among the jobs, and takes their verdicts in the source's order, whatever the number of jobs.
 *
 * A job works ahead, so it may die on a later case before it has told an earlier verdict. Its open cases are then run
 * again one at a time, and the sweep ends with the error only after every case before the fatal one has its verdict.
 */
import { PassThrough } from "node:stream";
import type { Recipe } from "../core/make.js";
import { ahead, scoped } from "../engines/stopping.js";
import { MEMORY_CASES } from "../findings/confirm.js";
import type { Call, JobHandle } from "./job.js";
import type { Jobs } from "./jobs.js";
import type { Planned, Source } from "./sources.js";
import { type Batch, emptyBatch } from "./sweeper.js";

/** A job is given cases in lots that take about this long, and has this many lots waiting. */
const LOT_MS = 250;
const LOTS_AHEAD = 4;
const LOT_CASES = { least: 4, most: 2000 };

/**
 * Takes a batch, and returns a reason to stop if it has one. `last` is the batch's last case, and `earlier` gives what
 * the same processes ran before it. A batch of no cases tells of output that came after the last reply.
 */
export type Taker<S> = (batch: Batch, last: Planned, earlier: () => Recipe[]) => Promise<S | undefined>;

interface Lot {
  job: JobHandle;
  cases: Planned[];
  /** What the same job was given before. */
  history: Planned[];
  batches: AsyncIterable<Batch>;
  tookMs: Promise<number>;
}

export function sweep<S>(jobs: Jobs, source: Source, call: Call, take: Taker<S>): Promise<S | undefined> {
  return scoped(call.signal, async (signal) => {
    const lanes: Pick<Lot, "job" | "history">[] = [];
    let [length, death] = [LOT_CASES.least, undefined as unknown];

    const start = (job: JobHandle, cases: Planned[], history: Planned[]): Lot => {
      const batches = new PassThrough({ objectMode: true });
      const asked = job.ask("sweep", cases, { ...call, signal, tell: (one) => batches.write(one) });
      return { job, cases, history, batches, tookMs: ahead(asked.finally(() => batches.end())) };
    };
    const takeAll = async ({ job, cases, history, batches, tookMs }: Lot): Promise<S | undefined> => {
      const before = (end: number): Planned[] => [...history, ...cases.slice(0, end)].slice(-MEMORY_CASES);
      let taken = 0;
      for await (const batch of batches) {
        signal.throwIfAborted();
        taken += batch.compared;
        const last = taken - 1;
        const stop = await take(batch, cases[last], () => before(last).map(({ recipe }) => recipe));
        if (stop) return stop;
      }
      const place = lanes.findIndex((lane) => lane.job === job);
      try {
        const fitting = Math.min((cases.length * LOT_MS) / (await tookMs), 2 * length, LOT_CASES.most);
        length = Math.max(LOT_CASES.least, Math.round(fitting));
      } catch (error) {
        // If the case was run alone after a job died, then it is the one that kills the job.
        if (!job.hasDied || place < 0) throw error;
        death ??= error;
      }
      for (; taken < cases.length; taken++) {
        const stop = await takeAll(start(jobs.at(place), [cases[taken]], before(taken)));
        if (stop) return stop;
      }
      return undefined;
    };

    const left = source[Symbol.iterator]();
    for (let handedOut = 0, open: Lot[] = []; ; ) {
      while (!death && open.length < LOTS_AHEAD * jobs.count) {
        const cases: Planned[] = [];
        for (let step = left.next(); !step.done && cases.push(step.value) < length; ) step = left.next();
        if (cases.length === 0) break;
        const place = handedOut++ % jobs.count;
        const { job, history } = lanes[place] ?? { job: jobs.at(place), history: [] };
        open.push(start(job, cases, history));
        lanes[place] = { job, history: [...history, ...cases].slice(-MEMORY_CASES) };
      }
      if (open.length === 0) break;
      const stop = await takeAll(open.shift() as Lot);
      if (stop) return stop;
    }
    if (death) throw death;

    for (const { job, history } of lanes) {
      const failure = await job.ask("finishSweep", undefined, { signal });
      if (failure) await take({ ...emptyBatch(), sighting: { failure } }, history[history.length - 1], () => []);
    }
    return undefined;
  });
}
