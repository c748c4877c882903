import { badInput } from "../core/errors.js";
import { make, type Recipe } from "../core/make.js";
import type { ReplayOptions } from "../core/options.js";
import { inspected, LISTENING } from "../engines/inspect.js";
import { type Pool, withPool } from "../engines/pool.js";
import type { EngineChoices } from "../engines/resolve.js";
import type { Outcome } from "../findings/check.js";
import { fresh, movesIn, replayRecipe } from "../findings/probe.js";

/** Plays the case once and with no related case, so that what the engines write to standard error is of it alone. */
export async function playAloud(
  pool: Pool,
  recipe: Recipe,
  choices: EngineChoices,
  given: ReplayOptions,
): Promise<Outcome> {
  const { inspect, onProgress } = given;
  const engines = [...pool.rig.engines];
  const named = typeof inspect === "string" ? choices.placeOf(inspect, "--inspect") : choices.subject;
  // Under `--against`, today's build stands in the first place only if it is the first engine's.
  const place = given.against === undefined || typeof inspect === "string" ? named : Math.min(named, 1);
  if (inspect) engines[place] = await inspected(engines[place]);
  let hasListened = false;
  const onStderr = (engine: string, bytes: Uint8Array): void => {
    hasListened ||= Buffer.from(bytes).includes(LISTENING);
    onProgress?.({ type: "stderr", engine, bytes });
  };
  const outcome = await withPool({ ...pool.rig, engines, onStderr }, pool.signal, async (aloud) =>
    inspect ? fresh(aloud)(await make(pool.rig.game, recipe, movesIn(pool))) : replayRecipe(aloud, recipe, false),
  );
  if (inspect && !hasListened)
    throw badInput(`--inspect: ${engines[place].record.name} started no Node process that waited for a debugger`);
  return outcome;
}
