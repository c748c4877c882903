import { badInput } from "../core/errors.js";
import { addCounts, type ReachReport, reachReport, type Tally } from "../core/tally.js";
import type { Rig } from "../engines/rig.js";
import { Jobs } from "../run/jobs.js";
import type { Source } from "../run/sources.js";
import { sweep } from "../run/sweep.js";

type Reached = { report: ReachReport; failing: string[] };

/** Counts what every case of the source reaches. The cases that fail are not counted. */
export async function measureReach(rig: Rig, source: Source, onProgress: (done: number) => void): Promise<Reached> {
  if (!rig.game.reach) throw badInput(`the game ${rig.game.name} has no "reach", so the rig cannot tell what fired`);
  const jobs = new Jobs(undefined);
  jobs.setUp(rig, { options: {} });
  const failing: string[] = [];
  let [tally, compared]: [Tally, number] = [{}, 0];
  await sweep(jobs, source, {}, async (batch, last) => {
    if (batch.sighting) failing.push(last.name);
    [tally, compared] = [addCounts(tally, batch.reached), compared + batch.compared];
    onProgress(compared);
  }).finally(() => jobs.close());
  return { report: reachReport(rig.game, tally), failing };
}
