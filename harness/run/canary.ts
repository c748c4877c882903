import type { Answer } from "../core/case.js";
import { selectMechanics } from "../core/mechanics.js";
import type { Rig } from "../engines/pair.js";
import { builtSpec } from "../engines/spec.js";
import { failureInFresh, identical } from "../findings/confirm.js";
import { triage } from "../findings/triage.js";
import type { Progress } from "./result.js";
import { type SeedRange, seedsOf } from "./seeds.js";
import { sweep } from "./sweep.js";

const MOST_SEEDS = 2000;

/** Proves that tonight's rig can still see: a fault put into engine b must come out as a confirmed divergence. */
export async function runCanary(rig: Rig, { first }: SeedRange): Promise<NonNullable<Progress["canary"]>> {
  const { game, engines } = rig;
  const bug = engines.b.record.plants.length === 0 ? game.canary : undefined;
  const planted = bug && engines.b.built && (await builtSpec(engines.b.built, [bug]));
  const kind = planted ? `planted bug ${bug}` : "corrupted frame";
  const faulty: Rig = planted ? { ...rig, engines: { ...engines, b: planted } } : { ...rig, tamper: corrupt };

  const options = { mechanics: selectMechanics(game.mechanics ?? []), size: "medium" } as const;
  const seeds = seedsOf({ first, last: first + MOST_SEEDS - 1 });
  let unrelated = 0;
  for await (const { failure, ...swept } of sweep(faulty, seeds, { options, relationsEvery: 0, jobs: 1 })) {
    if (!failure) continue;
    // A failure that shows without the canary proves nothing.
    if (!identical(failure, await failureInFresh(rig, swept.case, []))) {
      const { failure: judged } = await triage(faulty, { case: swept.case, failure }, { shrinkMs: 0 });
      if (judged.verdict === "diverge") return { kind, reported: true };
    }
    // Engines that fail on everything would take all night to give up on.
    if (failure.index === undefined && ++unrelated >= 3) break;
  }
  return { kind, reported: false };
}

function corrupt(answer: Answer): Answer {
  if (!("frames" in answer)) return answer;
  return { frames: answer.frames.map((frame, index) => (index === 0 ? `canary\n${frame}` : frame)) };
}
