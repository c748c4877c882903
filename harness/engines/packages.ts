/**
 * The npm packages of a build.
 *
 * 1. If the commit asks for the packages that the checkout asks for and has, the build gets a copy of the installed ones.
 * 2. If not, they are installed from the commit's own lock file.
 * 3. If it has none, the build gets no packages, and its own command must install them.
 */
import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readText } from "../files/json.js";
import { gitPaths, gitSays } from "./git.js";
import { filesNamedBy } from "./named-paths.js";
import { foldersUpFrom, isInside, isThere, type Tree } from "./tree.js";

const INSTALLERS: Record<string, string> = {
  "package-lock.json": "npm ci --include=dev --no-audit --no-fund",
  "npm-shrinkwrap.json": "npm ci --include=dev --no-audit --no-fund",
  "pnpm-lock.yaml": "pnpm install --frozen-lockfile",
  "yarn.lock": "yarn install --frozen-lockfile",
  "bun.lock": "bun install --frozen-lockfile",
};
const INSTALL_SCRIPTS = ["install", "postinstall", "prepare"];
const BUILDS = /\b(npm|pnpm|yarn|bun)( run)? build/;
const ONLY_BUILDS = /^(npm|pnpm|yarn|bun)( run)? build$/;
const ASKING = ["dependencies", "devDependencies", "optionalDependencies", "overrides", "resolutions", "pnpm"];

/** The repository's folders of installed packages that git does not hold. */
export async function installedIn(top: string): Promise<string[]> {
  const untracked = await gitPaths(top, "ls-files", "--others", "--directory");
  const folders = untracked.filter((name) => /(^|\/)node_modules(\/|$)/.test(name)).map((name) => resolve(top, name));
  return folders.filter((folder) => existsSync(folder));
}

/** Changes when a package is installed, removed or replaced. */
export function stampOf(folders: readonly string[]): unknown {
  return folders.map((folder) => [
    folder,
    packagesIn(folder).map((path) => {
      const manifest = join(path, "package.json");
      const isLink = lstatSync(path).isSymbolicLink();
      if (isLink) return [path, existsSync(path) && realpathSync(path)];
      return [path, lstatSync(path).mtimeMs, existsSync(manifest) && statSync(manifest).ctimeMs];
    }),
  ]);
}

/** What the checkout asks for. It decides whether a commit may share the installed packages. */
export async function askedIn(top: string): Promise<unknown> {
  const names = (await gitPaths(top, "ls-files")).filter((name) => basename(name) === "package.json");
  return names.map((name) => [name, ...askedBy(join(top, name))]);
}

function packagesIn(folder: string): string[] {
  const names = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  return names
    .filter((name) => !name.startsWith("."))
    .flatMap((name) => (name.startsWith("@") ? packagesIn(join(folder, name)) : join(folder, name)));
}

/** Copies, not links, since a build may write to them. */
export async function lendPackages(tree: Tree, folders: readonly string[], signal?: AbortSignal): Promise<void> {
  for (const folder of folders) if (!isThere(tree.at(folder))) await tree.copy(folder, signal, realpathSync(folder));
}

/**
 * The scripts that an install of these packages has run, with their folders. They may have made code from the files
 * of their commit. Those of a workspace's packages come first, and a `prepare` that only builds is left to the `build`.
 */
export function installScripts(tree: Tree, installed: readonly string[], build?: string): [string, string][] {
  const linked = installed.flatMap(packagesIn).filter((path) => lstatSync(path).isSymbolicLink() && existsSync(path));
  const members = linked
    .map((path) => realpathSync(path))
    .filter((path) => isInside(path, tree.top) && !path.includes("/node_modules/"));
  return [...new Set([...members, ...installed.map(dirname)])].flatMap((folder) => {
    const { scripts = {} } = fieldsOf(tree.at(join(folder, "package.json"))) ?? {};
    const isLeft = (name: string): boolean =>
      BUILDS.test(build ?? "") && name === "prepare" && ONLY_BUILDS.test(String(scripts[name]));
    const names = INSTALL_SCRIPTS.filter((name) => scripts[name] && !isLeft(name));
    return names.map((name): [string, string] => [`npm run ${name}`, folder]);
  });
}

/** Packages above the repository are not its own, and are taken as they are. */
export function linkOuterPackages(tree: Tree): void {
  for (const outer of foldersUpFrom(dirname(tree.top)).map((folder) => join(folder, "node_modules"))) {
    if (!existsSync(outer)) continue;
    mkdirSync(join(tree.root, outer), { recursive: true });
    tree.linkOutside(readdirSync(outer).map((name) => join(outer, name)));
  }
}

/** A folder whose packages at the commit are not those of the checkout. */
export interface OtherPackages {
  /** The checkout's folder that they are installed in. */
  folder: string;
  /** The file that says so, from the top of the repository. */
  file: string;
  install?: string;
  /** The packed files that it may install from. */
  tarballs: string[];
}

/** The tree holds the commit's files. `used` tells the folders whose packages the engine or its build can reach. */
export async function otherPackages(
  tree: Tree,
  commit: string,
  used: (folder: string) => boolean,
): Promise<OtherPackages[]> {
  const { top } = tree;
  const names = await gitPaths(top, "ls-tree", "-r", "--name-only", commit);
  const [others, tarballs] = [new Map<string, OtherPackages>(), [] as string[]];
  for (const name of names.filter((one) => !one.includes("node_modules/"))) {
    const path = join(top, name);
    if (basename(path) !== "package.json" && !Object.hasOwn(INSTALLERS, basename(path))) continue;
    const around = foldersUpFrom(dirname(path)).filter((folder) => isInside(folder, top));
    const lockIn = (folder: string): string | undefined =>
      Object.keys(INSTALLERS).find((lock) => existsSync(tree.at(join(folder, lock))));
    const folder = around.find(lockIn) ?? around.find((one) => existsSync(join(one, "node_modules"))) ?? around[0];
    if (!used(folder)) continue;
    for (const source of localPackages(path, askedBy(tree.at(path))).values())
      if (source.endsWith("gz") && existsSync(source)) tarballs.push(source);
    if (others.has(folder) || (await asksAlike(tree, commit, path))) continue;
    others.set(folder, { folder, file: name, install: INSTALLERS[lockIn(folder) ?? ""], tarballs });
  }
  return [...others.values()];
}

/** Whether the checkout's file asks for what the commit's did. Only a lock file tells what an added package has changed. */
async function asksAlike(tree: Tree, commit: string, path: string): Promise<boolean> {
  const [then, now] = [tree.at(path), path].map(askedBy);
  if (![...then].every(([name, wanted]) => isDeepStrictEqual(wanted, now.get(name)))) return false;
  if (basename(path) !== "package.json") {
    // The checkout may have moved to another commit since its last install.
    const installed = askedBy(join(dirname(path), "node_modules/.package-lock.json"));
    const isStale = ([name, has]: [string, unknown]): boolean =>
      then.has(name) && !isDeepStrictEqual(has, then.get(name));
    return then.size === now.size && ![...installed].some(isStale);
  }
  // A package is as old as the file of the repository that it was copied from, or patched by.
  const copied = [...localPackages(path, then)].flatMap(([name, source]) => {
    const installed = foldersUpFrom(dirname(path)).map((folder) => join(folder, "node_modules", name));
    return installed.some((one) => existsSync(one) && realpathSync(one) === source) ? [] : [source];
  });
  const patching = filesNamedBy(String(then.get("postinstall") ?? ""), dirname(path));
  const sources = [...copied, ...patching, join(dirname(path), "patches")].filter((one) => isInside(one, tree.top));
  return gitSays(tree.top, "diff", "--quiet", commit, "--", ...sources);
}

/** The files and folders that a package.json takes packages from, by the packages' names. */
function localPackages(path: string, asked: Map<string, unknown>): Map<string, string> {
  const local = [...asked].filter(([, wanted]) => typeof wanted === "string" && wanted.startsWith("file:"));
  return new Map(local.map(([name, wanted]) => [name.split(" ")[1], resolve(dirname(path), String(wanted).slice(5))]));
}

type Fields = Record<string, Record<string, unknown> | undefined>;

/** Nothing if it is no JSON, as some lock files are not, nor a package.json that is only a template. */
function fieldsOf(file: string): Fields | undefined {
  const text = existsSync(file) ? readText(file, { fatal: false }) : "";
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return undefined;
  }
}

function askedBy(file: string): Map<string, unknown> {
  if (!existsSync(file)) return new Map();
  const fields = fieldsOf(file);
  if (basename(file) === "package.json") {
    if (!fields) return new Map();
    const named = ASKING.flatMap((field) =>
      Object.entries(fields[field] ?? {}).map(([name, one]) => [`${field} ${name}`, one] as const),
    );
    return new Map([...named, ...INSTALL_SCRIPTS.map((name) => [name, fields.scripts?.[name]] as const)]);
  }
  if (!fields || !file.endsWith(".json")) return new Map([["all", readText(file, { fatal: false })]]);
  const locked = Object.entries(fields.packages ?? fields.dependencies ?? {}) as [string, Fields][];
  return new Map(
    locked
      .filter(([name]) => !fields.packages || name.includes("node_modules/"))
      .map(([name, { version, integrity, resolved, dependencies }]) => [
        name,
        [version, integrity ?? resolved, fields.packages ? undefined : dependencies],
      ]),
  );
}
