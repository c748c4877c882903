import type { Case } from "../harness/core/case.js";
import type { GenerateOptions } from "../harness/core/game.js";
import type { CardLibrary } from "./draft/cards.js";
import { Draft } from "./draft/draft.js";
import { CATALOG } from "./registry.js";

/** Raise it whenever a seed starts to give another case; the snapshot of seeds is named after it. */
export const GENERATOR_VERSION = 3;

export function generate(seed: number, options: GenerateOptions, library: CardLibrary): Case {
  const draft = new Draft(seed, options, CATALOG, library);
  const { swarm } = draft;
  const built = swarm.each("template", [], () => !draft.begun).includes(true);
  if (!built) {
    swarm.each("prepare", []);
    for (const move of draft.opening) move();
    if (swarm.on("step") && draft.random.chance(0.8)) draft.step(0.75);
  }
  const length = built ? draft.script.length + 2 : draft.random.int(...draft.size.commands);
  // A move may find nothing to do, so the tries are bounded too.
  for (let tries = 0; draft.script.length < length && tries < 4 * length; tries++) draft.move();
  if (!built) swarm.each("afterMoves", []);
  if (draft.random.chance(0.8)) swarm.one("finale");
  draft.seal();
  // Nothing can rewrite a spoiled level, which may not even be an object.
  swarm.each("finish", [], () => !draft.spoiled);
  return draft.toCase();
}
