/** The user's project, as seen from the current folder. It starts no process, since every run asks. */

import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { badInput } from "../core/errors.js";
import type { Site } from "../core/site.js";
import { listed } from "../core/words.js";
import { PACKAGE } from "./package.js";

/** The nearest folder that holds this path, from the current one upwards. */
export function folderWith(path: string): string | undefined {
  for (let folder = process.cwd(); ; folder = dirname(folder)) {
    if (existsSync(resolve(folder, path))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

export function siteHere(): Site {
  const [top, owner, installed] = [".git", "package.json", "node_modules/diffrig"].map(folderWith);
  // Where the rig is neither of these, npx would fetch a package of that name.
  const isLocal = [owner, installed && join(installed, "node_modules/diffrig")].some(
    (folder) => folder && realpathSync(folder) === PACKAGE.root,
  );
  const here = process.cwd();
  const folder = (top ?? owner ?? here) === here ? undefined : top ? relative(top, here) : here;
  return { program: isLocal ? ["npx", "diffrig"] : ["diffrig"], ...(folder && { folder }) };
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
