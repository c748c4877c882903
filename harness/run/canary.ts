import type { Answer } from "../core/case.js";
import { isFault } from "../core/failure.js";
import { selectMechanics } from "../core/mechanics.js";
import type { Progress } from "../core/result.js";
import type { Pool } from "../engines/pool.js";
import type { Rig } from "../engines/rig.js";
import { builtSpec } from "../engines/spec.js";
import { check } from "../findings/check.js";
import { recurrenceIn, repeatsAlone } from "../findings/confirm.js";
import { checkSeed } from "./sweeper.js";

const MOST_SEEDS = 2000;
/** Engines that crash or hang on everything would take all night to give up on. */
const MOST_FAULTS = 3;

/** Proves that tonight's rig can still see: a bug put into engine b must come out as a confirmed divergence. */
export async function runCanary(
  sound: Pool,
  first: number,
  poolOf: (rig: Rig) => Pool,
): Promise<NonNullable<Progress["canary"]>> {
  const { rig } = sound;
  const { built, record } = rig.engines[1];
  const bug = record.plants.length === 0 ? rig.game.canary : undefined;
  const planted = bug && built && (await builtSpec(built, [bug]));
  const faulty = poolOf(planted ? { ...rig, engines: rig.engines.with(1, planted) } : { ...rig, tamper: corrupt });
  const plan = {
    options: { mechanics: selectMechanics(rig.game.mechanics ?? []), size: "medium" },
    relationsEvery: 0,
    tallyEvery: 0,
  } as const;

  const reported = await faulty.fresh(async (lineup) => {
    for (let seed = first, faults = 0; seed < first + MOST_SEEDS && faults < MOST_FAULTS; seed++) {
      const [failure] = (await checkSeed(lineup, seed, plan)).failures;
      if (failure && isFault(failure)) faults++;
      if (failure?.verdict !== "diverge") continue;
      // A failure that shows without the canary proves nothing.
      const unrelated = recurrenceIn(await sound.warm((own) => check(own, failure.case)), failure);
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
