import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { MISSING } from "../core/crash.js";
import { engineError } from "../core/errors.js";
import type { Launch } from "./child.js";
import { pathsNamedBy } from "./named-paths.js";

/** Throws if the command has ended because a file that it names is not there, as when it is run from the wrong folder. That is no bug of the engine. */
export function refuseMissingFile({ command, cwd = "." }: Launch, stderr = ""): void {
  const said = stderr
    .split("\n")
    .filter((line) => MISSING.test(line) || /(cannot|can't|could not|unable to) (open|access|cd)/i.test(line))
    .flatMap((line) => [...(line.match(/(?<=')[^']+(?=')|(?<=")[^"]+(?=")/g) ?? []), ...line.split(/[\s'":]+/)])
    .filter((word) => /\w[./]\w/.test(word))
    .map((word) => resolve(cwd, word));
  const named = said.length > 0 ? pathsNamedBy(command, cwd) : [];
  const missing = said.find((path) => named.includes(path) && !existsSync(path));
  if (missing) throw engineError(`cannot start the engine "${command}" in ${resolve(cwd)}: there is no ${missing}`);
}
