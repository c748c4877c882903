import { resolve } from "node:path";
import { errorLineOf } from "../core/crash.js";
import { engineError } from "../core/errors.js";
import type { Launch } from "./child.js";
import { runCommand } from "./command.js";
import { saysMissing } from "./missing-file.js";
import { type EngineSpec, startsForEachCase } from "./rig.js";

/** An engine that is still running after this long has started. */
const START_MS = 15_000;

export const DOES_NOT_START = "it does not start";

/** Starts the engine with no input. Returns its error, if it ends with one. */
export async function startError(spec: EngineSpec, signal?: AbortSignal): Promise<string | undefined> {
  if (startsForEachCase(spec)) return undefined;
  const { command, cwd } = spec;
  const { stderr, failure } = await runCommand(command, [], { shell: true, cwd, timeout: START_MS, signal });
  return failure?.startsWith("exited") ? errorLineOf(stderr) || `it ${failure}` : undefined;
}

/** Throws if a command that has never answered lacks something even to start with no input. */
export async function refuseMissingAtStart({ command, cwd = "." }: Launch, stderr = ""): Promise<void> {
  if (!saysMissing(stderr)) return;
  const { stderr: atStart, failure } = await runCommand(command, [], { shell: true, cwd, timeout: START_MS });
  const line = atStart.split("\n").find(saysMissing);
  if (line && failure?.startsWith("exited"))
    throw engineError(`cannot start the engine "${command}" in ${resolve(cwd)}: ${line.trim()}`);
}
