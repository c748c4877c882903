import { errorLineOf } from "../core/crash.js";
import { runCommand } from "./command.js";
import { type EngineSpec, startsForEachCase } from "./rig.js";

/** An engine that is still running after this long has started. */
export const START_MS = 15_000;

export const DOES_NOT_START = "it does not start";

/** Starts the engine with no input. Returns its error, if it ends with one. */
export async function startError(spec: EngineSpec, signal?: AbortSignal): Promise<string | undefined> {
  if (startsForEachCase(spec)) return undefined;
  const { command, cwd } = spec;
  const { stderr, failure } = await runCommand(command, [], { shell: true, cwd, timeout: START_MS, signal });
  return failure?.startsWith("exited") ? errorLineOf(stderr) || `it ${failure}` : undefined;
}
