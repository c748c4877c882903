import { existsSync } from "node:fs";
import { join } from "node:path";
import { badInput } from "../core/errors.js";
import { START_THREW } from "../core/function-engine.js";
import type { EngineOptions } from "../core/options.js";
import { loadGame } from "../engines/game-module.js";
import { withPool } from "../engines/pool.js";
import { EngineChoices } from "../engines/resolve.js";
import { readCase, writeCase } from "../files/cases.js";
import { fresh } from "../findings/probe.js";

/** Files a finding as a regression case, once it is clear which engine is right. */

export interface KeepOptions extends EngineOptions {
  right: string;
  name: string;
  regressions: string;
}

/** Returns the new file, and the name of the engine whose output it holds. */
export async function keepCase(source: string, options: KeepOptions): Promise<{ file: string; engine: string }> {
  const name = options.name.trim().replace(/\s+/g, "-");
  if (!/^\w[\w.-]{0,99}$/.test(name))
    throw badInput("--name: use up to 100 letters, digits, dots and hyphens, such as token-stands-at-its-marker");
  const file = join(options.regressions, `${name}.json`);
  if (existsSync(file)) throw badInput(`--name: ${file} exists already; choose another name, or remove that file`);
  const loaded = await loadGame(options.game);
  const kept = await readCase(source, loaded.game);
  const choices = new EngineChoices(loaded, options);
  const place = choices.placeOf(options.right, "--right");
  const rig = await choices.rig();
  const engine = rig.engines[place].record.name;
  const answer = (await withPool(rig, undefined, (pool) => fresh(pool)(kept))).answers[place];
  if ("fault" in answer) throw badInput(`--right: ${engine} ${answer.message}, so it has no output to keep`);
  const detail = "error" in answer && answer.error === START_THREW ? answer.detail : undefined;
  writeCase(file, {
    ...kept,
    expect: "frames" in answer ? { frames: answer.frames } : { error: answer.error, detail },
  });
  return { file, engine };
}
