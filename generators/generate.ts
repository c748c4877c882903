import type { Case } from "../harness/case.js";
import type { GenerateOptions } from "../harness/game.js";
import { Draft } from "./draft/draft.js";
import { Swarm } from "./swarm.js";

/** Raise it whenever a seed starts to give another case; the snapshot of seeds is named after it. */
export const GENERATOR_VERSION = 1;

export function generate(seed: number, options: GenerateOptions): Case {
  const swarm = new Swarm(seed, new Set(options.mechanics));
  const draft = new Draft(swarm, options);
  let built = false;
  swarm.each("template", (mechanic) => {
    built ||= mechanic.template(draft);
  });
  if (!built) {
    swarm.each("prepare", (mechanic) => mechanic.prepare(draft));
    if (swarm.on("step") && draft.random.chance(0.8)) draft.step(0.75);
  }
  const length = built ? draft.script.length + 2 : draft.random.int(...draft.size.commands);
  // A move may find nothing to do, so the tries are bounded too.
  for (let tries = 0; draft.script.length < length && tries < 4 * length; tries++) draft.move();
  if (draft.random.chance(0.8)) swarm.one("finale", (mechanic) => mechanic.finale(draft));
  draft.seal();
  // Nothing can rewrite a spoiled level, which may not even be an object.
  swarm.each("finish", (mechanic) => draft.spoiled || mechanic.finish(draft));
  return draft.toCase();
}
