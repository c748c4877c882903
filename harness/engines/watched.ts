/** The files whose change may change what the engines answer. */

import { join } from "node:path";
import { type Choice, folderOf, isBuilt } from "./choice.js";
import { dataFilesOf, untrackedIn } from "./data-files.js";
import { withImports } from "./fingerprint.js";
import { gitPaths, topOf } from "./git.js";
import { codeNamedBy } from "./named-paths.js";
import { filesOf } from "./spec.js";
import { pathsUnder } from "./stale.js";

/** With `isBuiltHere`, the rig builds the engine from its repository each time. */
export async function filesToWatch(choice: Choice, isBuiltHere: boolean): Promise<string[]> {
  const { source, module, cwd } = choice;
  const folder = folderOf(choice);
  const top = await topOf(folder).catch(() => undefined);
  const wholeRepository = async (at: string): Promise<string[]> => [
    ...(await gitPaths(at, "ls-files")).map((name) => join(at, name)),
    ...(await untrackedIn(at)),
  ];
  if (isBuiltHere && top) return wholeRepository(top);
  if (isBuilt(source)) {
    const sources = source.sources === undefined ? [] : pathsUnder(join(folder, source.sources));
    return sources.length > 0 ? sources : pathsUnder(join(folder, source.code));
  }
  const files = await (typeof source === "string"
    ? withImports(codeNamedBy(source, cwd))
    : module
      ? filesOf(module)
      : []);
  if (!top) return files;
  // A command that names no file, such as `make run`, may run any.
  return files.length === 0 ? wholeRepository(top) : [...files, ...(await dataFilesOf(files, top))];
}
