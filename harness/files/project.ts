/** The user's project, as seen from the current folder. It starts no process, since every run asks. */

import { existsSync, readdirSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { badInput } from "../core/errors.js";
import type { EngineOptions } from "../core/options.js";
import type { Site } from "../core/site.js";
import { listed } from "../core/words.js";
import { builtFile, PACKAGE } from "./package.js";

/** The nearest folder that holds this path, from the current one upwards. */
export function folderWith(path: string): string | undefined {
  for (let folder = process.cwd(); ; folder = dirname(folder)) {
    if (existsSync(resolve(folder, path))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

export function siteHere({ a, b, c, build }: EngineOptions = {}): Site {
  const [here, top, owner] = [process.cwd(), folderWith(".git"), folderWith("package.json")];
  const folder = (top ?? owner ?? here) === here ? undefined : top ? relative(top, here) : here;
  const namesTop = top !== undefined && [a, b, c, build].some((command) => command?.includes(`${top}/`));
  return { program: programIn(owner), ...(folder && { folder }), ...(namesTop && { top }) };
}

/** `owner` is the folder of the nearest package. */
function programIn(owner: string | undefined): string[] {
  // Where it is not installed, npx would fetch a package of that name.
  if (folderWith("node_modules/.bin/diffrig")) return ["npx", "diffrig"];
  const isLinked = process.env.PATH?.split(":").some(
    (folder) => !folder.includes("node_modules") && existsSync(join(folder, "diffrig")),
  );
  return owner === PACKAGE.root && !isLinked ? ["node", relative(".", builtFile("diffrig.js"))] : ["diffrig"];
}

/** A whole path as from the top of the current git repository, if it lies there. */
export function fromTop(path: string): string | undefined {
  const top = folderWith(".git");
  const inside = top && relative(top, path);
  return inside === ".." || inside?.startsWith("../") ? undefined : inside;
}

/** The path as it holds in any checkout of the repository. */
export function portable<Path extends string | undefined>(path: Path): Path | string {
  return path !== undefined && isAbsolute(path) && fromTop(path) !== undefined ? relative(".", path) || "." : path;
}

/** The game of the current folder, which is named like `queues.game.ts`. */
export function gameFileHere(): string | undefined {
  const files = readdirSync(".").filter((name) => /^[^.].*\.game\.[cm]?[jt]s$/i.test(name));
  if (files.length > 1) throw badInput(`--game: this folder has ${listed(files.sort())}; name one`);
  return files[0];
}
