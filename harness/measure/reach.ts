import type { GeneratorChoice } from "../core/case.js";
import { badInput } from "../core/errors.js";
import type { Seeds } from "../core/seeds.js";
import { type ReachReport, reachReport, sumTallies, type Tally } from "../core/tally.js";
import type { Rig } from "../engines/rig.js";
import { scoped } from "../engines/stopping.js";
import { Jobs } from "../run/jobs.js";
import { plainSeeds, type Source } from "../run/sources.js";
import { sweep } from "../run/sweep.js";

/** Counts what every seed reaches. The seeds that fail are not counted. */
export async function measureReach(
  rig: Rig,
  seeds: Seeds,
  options: GeneratorChoice,
  onProgress: (compared: number) => void,
): Promise<{ report: ReachReport; failing: string[] }> {
  if (!rig.game.reach) throw badInput(`the game ${rig.game.name} has no "reach", so the rig cannot tell what fired`);
  function* counted(): Source {
    for (const planned of plainSeeds(seeds, options)) yield { ...planned, tally: true };
  }
  const jobs = new Jobs(undefined);
  jobs.setUp(rig, { options });
  const failing: string[] = [];
  let [tally, compared]: [Tally, number] = [{}, 0];
  await scoped(undefined, async (signal) => {
    for await (const batch of sweep(jobs, counted(), [], signal)) {
      if (batch.sighting) failing.push(batch.last.name);
      tally = sumTallies([tally, batch.tally]);
      compared += batch.compared;
      onProgress(compared);
    }
  }).finally(() => jobs.close());
  return { report: reachReport(rig.game, tally), failing };
}
