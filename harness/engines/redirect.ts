/** Makes a command do in a copy what it does in the checkout. Otherwise an old build would run today's code, or write to it. */
import { existsSync, readFileSync, statSync } from "node:fs";
import { delimiter } from "node:path";
import { engineError } from "../core/errors.js";
import { shellWord } from "../core/words.js";
import { filesNamedBy, HOME, PATH_START, withHome } from "./named-paths.js";
import { cargoTarget } from "./outputs.js";
import { guardFolder } from "./python-guard.js";
import type { Tree } from "./tree.js";

/** They say where the user and the shell are, which is not where the code is. */
const PERSONAL = /^(HOME|PWD|OLDPWD|_|TMPDIR|XDG_\w+)$/;
const PATH = RegExp(`(?:${HOME.source}|${PATH_START})/[^\\s'"\`:;&|<>()]*`, "g");
const MOST_SCRIPT_BYTES = 100_000;

/** The text with each path into the checkout, by whatever link, led into the copy. */
export function redirected(tree: Tree, text: string): string {
  // The top folder is also looked for as a whole, since it may hold a space.
  const top = RegExp(`${PATH_START}${tree.top.replace(/[^\w/]/g, "\\$&")}(?![\\w.-])`, "g");
  // The slashes in front may be those of a URL.
  const inCopy = (path: string): string =>
    leadsBack(tree, path) ? withHome(path).replace(/\/(?!\/).*/, (own) => tree.at(own)) : path;
  return text.replace(top, () => tree.at(tree.top)).replace(PATH, inCopy);
}

function leadsBack(tree: Tree, path: string): boolean {
  return tree.at(withHome(path)) !== withHome(path);
}

/** The variables that differ from the rig's own in this environment, once its paths are led into the copy. */
export function settingsIn(tree: Tree, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const PYTHONPATH = [guardFolder(tree), env.PYTHONPATH || []].flat().join(delimiter);
  const given = Object.entries({ ...env, PYTHONPATH, CARGO_TARGET_DIR: cargoTarget(tree.top) });
  const settings = given.flatMap(([name, value]) => {
    const own = value && !PERSONAL.test(name) ? redirected(tree, value) : value;
    return own === process.env[name] || !/^[A-Za-z_]\w*$/.test(name) ? [] : [[name, own]];
  });
  return Object.fromEntries(settings);
}

/** The start of a shell command that sets them. */
export function environmentIn(tree: Tree, env: NodeJS.ProcessEnv): string {
  return Object.entries(settingsIn(tree, env))
    .map(([name, value]) => (value === undefined ? `unset ${name}; ` : `export ${name}=${shellWord(value)}; `))
    .join("");
}

/** `cwd` is the command's folder in the copy. */
export function commandIn(tree: Tree, given: string, cwd?: string): string {
  const command = redirected(tree, given);
  if (command !== given && shellWord(tree.root) !== tree.root)
    throw engineError(`"${given}" names ${tree.top}; name its files by relative paths`);
  const isShell = (file: string): boolean => file.endsWith(".sh") || /^#!.*sh\b/.test(textOf(file));
  refusePathsBack(tree, filesNamedBy(command, cwd).filter(isShell));
  return command.replace(/\bPYTHONPATH=/g, (start) => start + shellWord(guardFolder(tree)) + delimiter);
}

/** A path inside a file cannot be led into the copy. */
export function refusePathsBack(tree: Tree, files: readonly string[]): void {
  for (const file of files) {
    const paths = textOf(file)
      .replace(/^\s*(#|\/\/).*/gm, "")
      .match(PATH);
    const path = paths?.find((one) => leadsBack(tree, one) && existsSync(withHome(one)));
    if (path)
      throw engineError(
        `${file.replace(tree.root, "")} names ${path}, which leads out of the copy; give it a relative path`,
      );
  }
}

/** Empty for a bundle or a binary. */
export function textOf(file: string): string {
  const text = statSync(file).size < MOST_SCRIPT_BYTES ? readFileSync(file, "utf8") : "";
  return text.includes("\0") ? "" : text;
}
