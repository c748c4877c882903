/** A `.env` file is its commit's if git holds it. Any other is part of the environment, which is today's for every commit. */
import { existsSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { readText } from "../files/json.js";
import { gitPaths } from "./git.js";
import { redirected } from "./redirect.js";
import { isThere, type Tree } from "./tree.js";

export const ENV_FILE = /(^|\/)\.env(\.[\w.]+)?$/;

/** Those that git does not hold. */
export async function envFilesIn(top: string): Promise<string[]> {
  const names = (await gitPaths(top, "ls-files", "--others", "--directory")).filter((name) => ENV_FILE.test(name));
  return names.map((name) => join(top, name)).filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

export async function lendEnvFiles(tree: Tree): Promise<void> {
  for (const file of (await envFilesIn(tree.top)).filter((one) => !isThere(tree.at(one)))) {
    await tree.copy(file, undefined, realpathSync(file));
    writeFileSync(tree.at(file), redirected(tree, readFileSync(file, "utf8")));
  }
}

/** A shell or the caller may have loaded today's file already. The variables of that file give way to those of the copy's. */
export async function withOwnEnvFiles(tree: Tree, given: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const env = { ...given };
  const valuesIn = (file: string): NodeJS.ProcessEnv =>
    existsSync(file) ? parseEnv(readText(file, { fatal: false })) : {};
  for (const name of (await gitPaths(tree.top, "ls-files")).filter((one) => ENV_FILE.test(one))) {
    const [now, then] = [join(tree.top, name), tree.at(join(tree.top, name))].map(valuesIn);
    const loaded = Object.keys(now).filter((key) => given[key] === now[key] || (given[key] && now[key]?.includes("$")));
    // A shell and some loaders put one variable into another.
    const valueIn = (key: string): string | undefined =>
      then[key]?.replace(/\$\{?(\w+)\}?/g, (whole, name) => env[name] ?? whole);
    const isLoaded = loaded.length > 0 && Object.keys(now).every((key) => given[key] !== undefined);
    for (const key of loaded) if (isLoaded || key in then) env[key] = valueIn(key);
    for (const key of isLoaded ? Object.keys(then) : []) env[key] ??= valueIn(key);
  }
  return env;
}
