/** An engine that is run from the wrong folder has no bug, so its end must not pass for a crash. */

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { MISSING } from "../core/crash.js";
import { engineError } from "../core/errors.js";
import type { Launch } from "./child.js";
import { pathsNamedBy } from "./named-paths.js";

const NOT_THERE = /no module named|missing script|(cannot|can't|could not|unable to) (open|access|cd)/i;

export const saysMissing = (text: string): boolean => MISSING.test(text) || NOT_THERE.test(text);

/** Throws if a command that runs once a case lacks a file that it names. Any other file may be a part of the case. */
export function refuseMissingFile({ command, cwd = "." }: Launch, stderr = ""): void {
  const said = stderr
    .split("\n")
    .filter(saysMissing)
    .flatMap((line) => [...(line.match(/(?<=')[^']+(?=')|(?<=")[^"]+(?=")/g) ?? []), ...line.split(/[\s'":]+/)])
    .filter((word) => /\w[./]\w/.test(word))
    .map((word) => resolve(cwd, word));
  const named = said.length > 0 ? pathsNamedBy(command, cwd) : [];
  const missing = said.find((path) => named.includes(path) && !existsSync(path));
  if (missing) throw engineError(`cannot start the engine "${command}" in ${resolve(cwd)}: there is no ${missing}`);
}
