import { hash } from "node:crypto";
import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { engineError } from "../core/errors.js";
import { shellWord } from "../core/words.js";
import { writeText } from "../files/json.js";
import { holderOf, lockFolder } from "../files/lock.js";
import { cacheFolder } from "../files/package.js";
import { runCommand } from "./command.js";
import { git } from "./git.js";
import { scratchFolder } from "./reaper.js";

/** The cache keeps this many builds, and drops the one that was used least recently. */
const MOST_BUILDS = 16;
const BUILD_TIMEOUT_MS = 30 * 60_000;

/** A folder in a git repository, and the command that builds an engine there. */
export interface Project {
  repo: string;
  build?: string;
}

/** Returns a folder that holds the project as built at that commit. The repository is only read. */
export async function treeAt(project: Project, commit: string, signal?: AbortSignal): Promise<string> {
  const prefix = (await git(project.repo, "rev-parse", "--show-prefix")).trim();
  const top = (await git(project.repo, "rev-parse", "--show-toplevel")).trim();
  const key = hash("sha1", JSON.stringify([top, prefix, project.build])).slice(0, 8);
  const entry = join(cacheFolder("builds"), `${commit}-${key}`);
  const [tree, done] = [join(entry, "tree"), join(entry, "done")];
  while (holderOf(entry)) await sleep(200).then(() => signal?.throwIfAborted());
  const unlock = lockFolder(entry);
  try {
    // A build that was killed has left no mark, and is done again.
    if (!existsSync(done)) {
      rmSync(tree, { recursive: true, force: true });
      mkdirSync(tree);
      // An index of its own, so that the repository's stays as it is. Unlike an archive, this leaves no file out.
      const own = `GIT_INDEX_FILE=${shellWord(join(entry, "index"))} git -C ${shellWord(top)} -c core.sparseCheckout=false`;
      const checkOut = `${own} read-tree ${commit} && ${own} checkout-index --all --prefix=${shellWord(`${tree}/`)}`;
      await shell(checkOut, tree, signal);
      await build(project, join(tree, prefix), signal);
      writeText(done, "");
    }
    utimesSync(entry, new Date(), new Date());
  } finally {
    unlock();
    prune(entry);
  }
  return join(tree, prefix);
}

/** Returns a folder that holds the project as it is now, built. A build runs in a copy, and leaves the checkout alone. */
export async function workingTree(project: Project, signal?: AbortSignal): Promise<string> {
  if (!project.build) return project.repo;
  const tree = scratchFolder();
  const files = await git(project.repo, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter((name) => name && !name.startsWith("node_modules"))) {
    const source = join(project.repo, file);
    if (lstatSync(source, { throwIfNoEntry: false }))
      cpSync(source, join(tree, file), { recursive: true, verbatimSymlinks: true });
  }
  await build(project, tree, signal);
  return tree;
}

async function build({ repo, build: command }: Project, tree: string, signal?: AbortSignal): Promise<void> {
  // The installed packages are lent to a build, unless it installs its own and would write through the link.
  const [installed, lent] = [join(repo, "node_modules"), join(tree, "node_modules")];
  const installs = /\b(npm|pnpm|bun) (ci|i|install)\b|\byarn\b/.test(command ?? "");
  if (!installs && existsSync(installed) && !existsSync(lent)) symlinkSync(installed, lent);
  if (command) await shell(command, tree, signal);
}

async function shell(command: string, cwd: string, signal?: AbortSignal): Promise<void> {
  const options = { shell: true, cwd, timeout: BUILD_TIMEOUT_MS, signal };
  const { stderr, failure } = await runCommand(`exec >&2; ${command}`, [], options);
  if (failure) throw engineError(`"${command}" ${failure}\n${stderr.slice(-1000)}`);
}

function prune(kept: string): void {
  const usedAt = (entry: string): number => lstatSync(entry, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const entries = readdirSync(cacheFolder("builds")).map((name) => join(cacheFolder("builds"), name));
  for (const entry of entries.sort((x, y) => usedAt(y) - usedAt(x)).slice(MOST_BUILDS))
    if (entry !== kept && !holderOf(entry)) rmSync(entry, { recursive: true, force: true });
}
