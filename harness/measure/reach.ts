import { badInput } from "../core/errors.js";
import type { GenerateOptions } from "../core/game.js";
import { type Seeds, seedsOf } from "../core/seeds.js";
import { type ReachReport, reachReport, sumTallies, type Tally } from "../core/tally.js";
import type { Rig } from "../engines/rig.js";
import { Jobs } from "../run/jobs.js";
import { sweep } from "../run/sweep.js";

/** Counts what every seed reaches. The seeds that fail are not counted. */
export async function measureReach(
  rig: Rig,
  seeds: Seeds,
  options: GenerateOptions,
  onProgress: (compared: number) => void,
): Promise<{ report: ReachReport; failing: number[] }> {
  if (!rig.game.reach) throw badInput(`the game ${rig.game.name} has no "reach", so the rig cannot tell what fired`);
  const jobs = new Jobs(undefined);
  jobs.open(rig, { plan: { options, relationsEvery: 0, tallyEvery: 1 }, shrinkMs: 0 }, 1);
  const failing: number[] = [];
  let [tally, compared]: [Tally, number] = [{}, 0];
  try {
    for await (const batch of sweep(jobs, seedsOf(seeds))) {
      if (batch.sighting) failing.push(batch.seed);
      tally = sumTallies([tally, batch.tally]);
      compared += batch.compared;
      onProgress(compared);
    }
  } finally {
    await jobs.close();
  }
  return { report: reachReport(rig.game, tally), failing };
}
