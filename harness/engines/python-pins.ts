/** The versions that a Python project asks for. A copy reads the user's packages, which may be other ones. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../files/json.js";
import { git, gitPaths } from "./git.js";

const ASKING =
  /(requirements|constraints)[^.]*\.(txt|in|lock)$|(^|\/)(pyproject\.toml|setup\.(py|cfg)|Pipfile|(uv|poetry|pdm|Pipfile)\.lock)$/;
/** A name and its version: as in a list of requirements, in a lock file of TOML, in Pipfile.lock, or in a table of Poetry or Pipenv. */
const PINS = [
  /(?:^|["']|= )[ \t]*(\w[\w.-]*)(?:\[.*?\])? *\(?((?:[=~!]=|[<>]=?) *\d[\w.+*]*(?: *, *[=~!<>]+ *\d[\w.+*]*)*)/gm,
  /^name = "(.+)"\r?\nversion = "(.+)"/gm,
  /"([\w.-]+)": \{[^{}]*"version": "==([^"]+)"/g,
  /^(\w[\w.-]*) = (?:\{[^}\n]*\bversion *= *)?"([=~^<>]*\d[^"]*)"/gm,
];

/** A package that is named several times must meet every one of its versions. */
function joined(pins: readonly (readonly [string, string])[]): Map<string, string> {
  const all = new Map<string, string>();
  for (const [name, version] of pins) all.set(name, [all.get(name) ?? [], version].flat().join());
  return all;
}

function pinsIn(text: string): Map<string, string> {
  const found = PINS.flatMap((pin) => [...text.matchAll(pin)]);
  return joined(found.map(([, name, version]) => [name.toLowerCase().replace(/[-.]/g, "_"), version]));
}

/** The versions that this commit asks for, of each package of which the checkout does not ask the same. */
export async function otherPins(top: string, commit: string): Promise<Record<string, string>> {
  const names = (await gitPaths(top, "diff-index", "--name-only", "--diff-filter=a", commit, "--")).filter((name) =>
    ASKING.test(name),
  );
  const pins = names.map(async (name) => {
    const now = pinsIn(existsSync(join(top, name)) ? readText(join(top, name), { fatal: false }) : "");
    const then = pinsIn(await git(top, "cat-file", "blob", `${commit}:${name}`));
    return [...then].filter(([one, version]) => now.get(one) !== version);
  });
  return Object.fromEntries(joined((await Promise.all(pins)).flat()));
}
