import type { Answer } from "../core/case.js";
import { isFault } from "../core/failure.js";
import type { Progress } from "../core/result.js";
import { Pool } from "../engines/pool.js";
import { builtSpec } from "../engines/spec.js";
import { recurrenceIn, repeatsAlone } from "../findings/confirm.js";
import { checkRecipe, probeOn, warm } from "../findings/probe.js";
import { canarySource } from "./sources.js";

/** The canary gives up after this many crashes or hangs, since each hang costs a whole timeout. */
const MOST_FAULTS = 3;

/** Proves that the rig can still see: a bug put into engine b must come out as a confirmed divergence. */
export async function runCanary(sound: Pool, first: number): Promise<NonNullable<Progress["canary"]>> {
  const { rig, signal } = sound;
  const { built, record } = rig.engines[1];
  const bug = record.plants.length === 0 ? rig.game.canary : undefined;
  const planted = bug && built && (await builtSpec(built, [bug]));
  const faultyRig = planted ? { ...rig, engines: rig.engines.with(1, planted) } : { ...rig, tamper: corrupt };
  const faulty = new Pool(faultyRig, signal);

  const reported = await faulty.fresh(async (lineup) => {
    let faults = 0;
    for (const planned of canarySource(first)) {
      const [failure] = (await checkRecipe(faultyRig, planned, probeOn(faultyRig, lineup), lineup.pickMoves)).failures;
      if (failure && isFault(failure) && ++faults === MOST_FAULTS) break;
      if (failure?.verdict !== "diverge") continue;
      // A failure that shows without the canary proves nothing.
      const unrelated = recurrenceIn(await warm(sound)(failure.case), failure);
      if (!unrelated && (await repeatsAlone(faulty, failure))) return true;
    }
    return false;
  });
  return { kind: planted ? `planted bug ${bug}` : "corrupted frame", reported };
}

function corrupt(answer: Answer): Answer {
  if (!("frames" in answer)) return answer;
  return { frames: answer.frames.map((frame, index) => (index === 0 ? `canary\n${frame}` : frame)) };
}
