import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative } from "node:path";
import { ENV_FILE } from "./env-files.js";
import { gitPaths } from "./git.js";
import { isInside } from "./tree.js";

const MOST_SEARCHED_BYTES = 500_000;

/**
 * The files of this repository that the code may read, though it does not import them: those in git that it names, `.env` files,
 * and those not yet in git that it may find by itself, by a folder or an ending that it names.
 */
export async function dataFilesOf(files: readonly string[], top: string): Promise<string[]> {
  const own = files.filter((file) => !file.includes("/node_modules/") && statSync(file).size < MOST_SEARCHED_BYTES);
  if (own.length === 0) return [];
  const code = own.map((file) => readFileSync(file, "latin1")).join("\n");
  const names = new Set(code.match(/[\w-]{1,80}\.[\w.]*\w(?=["'`])/g));
  const folders = new Set(code.match(/(?<=["'`/])[\w-]{1,80}(?=["'`/])/g));
  const patterns = new Set(code.match(/(?<=["'`*])\.\w{1,10}(?=["'`])/g));
  for (const file of files) names.delete(basename(file));
  const [tracked, untracked] = await Promise.all([gitPaths(top, "ls-files"), untrackedIn(top)]);
  const isCode = (name: string): boolean =>
    extname(name) !== ".json" && own.some((one) => extname(one) === extname(name));
  const isFound = (name: string): boolean =>
    folders.has(basename(dirname(name))) || (patterns.has(extname(name)) && isCode(name));
  // Such a language may find any file of its kind, by a search path that only it knows.
  const searched = new Set(own.map(extname).filter((ending) => /^\.(py|rb)$/.test(ending)));
  const isRead = (name: string): boolean =>
    names.has(basename(name)) || ENV_FILE.test(name) || searched.has(extname(name));
  return [...tracked.filter(isRead), ...untracked.map((path) => relative(top, path)).filter(isFound)]
    .map((name) => join(top, name))
    .filter((path) => existsSync(path) && statSync(path).isFile());
}

/** The paths of the files that git neither holds nor ignores. A report is no file of an engine. */
export async function untrackedIn(top: string): Promise<string[]> {
  const names = await gitPaths(top, "ls-files", "--others", "--exclude-standard", "--exclude=node_modules");
  const runs = names.filter((name) => basename(name) === "run.json").map(dirname);
  return names.filter((name) => !runs.some((run) => isInside(name, run))).map((name) => join(top, name));
}
