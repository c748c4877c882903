import type { Jobs } from "./jobs.js";
import type { Batch } from "./sweeper.js";

/** A job is given seeds in runs of about this long, and has so many runs waiting. */
const RUN_MS = 250;
const RUNS_AHEAD = 4;
const RUN_SEEDS = { least: 16, most: 2000 };
/** How many seeds back a leak of state can be traced. */
const MEMORY_SEEDS = 1000;

export interface Swept extends Batch {
  /** The batch's last seed. */
  seed: number;
  /** Returns the seeds that the same processes ran before that one. */
  earlier(): number[];
}

interface Run {
  place: number;
  seeds: number[];
  /** The runs that the same job had before. */
  history: number[][];
}

/** Shares the seeds among the jobs, and yields their outcomes in the order of the seeds, whatever the number of jobs. */
export async function* sweep(jobs: Jobs, seeds: Iterator<number>): AsyncGenerator<Swept> {
  const open: Run[] = [];
  const histories: number[][][] = [];
  let length = RUN_SEEDS.least;
  for (let handedOut = 0; ; ) {
    while (open.length < RUNS_AHEAD * jobs.count) {
      const next: number[] = [];
      for (let step = seeds.next(); !step.done && next.push(step.value) < length; ) step = seeds.next();
      if (next.length === 0) break;
      const place = handedOut++ % jobs.count;
      const history = histories[place] ?? [];
      // An error here comes back with the next batch.
      jobs
        .at(place)
        .queue(next)
        .catch(() => {});
      open.push({ place, seeds: next, history });
      histories[place] = lastSeeds([...history, next]);
    }
    const run = open.shift();
    if (!run) return;
    let waitedMs = 0;
    for (let taken = 0; taken < run.seeds.length; ) {
      const askedAt = performance.now();
      const batch = await jobs.at(run.place).take(run.seeds.length - taken);
      waitedMs += performance.now() - askedAt;
      taken += batch.compared;
      const last = taken - 1;
      yield {
        ...batch,
        seed: run.seeds[last],
        earlier: () => [...run.history.flat(), ...run.seeds.slice(0, last)].slice(-MEMORY_SEEDS),
      };
    }
    const fitting = (run.seeds.length * RUN_MS) / (waitedMs * jobs.count);
    length = Math.round(
      Math.max(RUN_SEEDS.least, Math.min(RUN_SEEDS.most, 2 * run.seeds.length, (length + fitting) / 2)),
    );
  }
}

function lastSeeds(runs: number[][]): number[][] {
  let seeds = 0;
  return runs.slice(
    Math.max(
      0,
      runs.findLastIndex(({ length }) => {
        seeds += length;
        return seeds >= MEMORY_SEEDS;
      }),
    ),
  );
}
