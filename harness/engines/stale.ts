import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { engineError } from "../core/errors.js";
import type { BuiltEngine } from "../core/game.js";
import type { CallOptions } from "../core/options.js";
import { runCommand } from "./command.js";

/** The folder and all that is in it, if it is there. */
export function pathsUnder(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return [folder, ...readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name))];
}

/** Old built files would test old code, and be green. An installed engine has no sources, and is left as it is. */
export async function buildIfStale(engine: BuiltEngine, { signal, onProgress }: CallOptions): Promise<void> {
  const { name, root, sources, build, entry, bundle = entry } = engine;
  if (sources === undefined || build === undefined) return;
  const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const builtAt = changedAt(join(root, bundle));
  if (!pathsUnder(join(root, sources)).some((path) => changedAt(path) > builtAt)) return;
  onProgress?.({ type: "step", text: `${name} is older than its sources, so "${build}" runs first.` });
  const { stdout, stderr, failure } = await runCommand(build, [], { shell: true, cwd: root, signal });
  if (failure) throw engineError(`${name} is older than its sources, and "${build}" ${failure}:\n${stdout}${stderr}`);
}
