import { hash } from "node:crypto";
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { RigError } from "../core/errors.js";
import { shellWord } from "../core/words.js";
import { writeText } from "../files/json.js";
import { holderOf, lockFolder } from "../files/lock.js";
import { Child } from "./child.js";
import { git } from "./git.js";
import { scratchFolder } from "./reaper.js";

/** The builds that were used least recently make way beyond this. */
const MOST_BUILDS = 16;
const BUILD_TIMEOUT_MS = 30 * 60_000;

/** A folder in a git repository, and the command that builds an engine there. */
export interface Project {
  repo: string;
  build?: string;
}

function cacheFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "diffrig", "builds");
}

/** Returns a folder that holds the project as built at that commit. The repository is only read. */
export async function treeAt(project: Project, commit: string): Promise<string> {
  const prefix = (await git(project.repo, "rev-parse", "--show-prefix")).trim();
  const top = (await git(project.repo, "rev-parse", "--show-toplevel")).trim();
  const entry = join(
    cacheFolder(),
    `${commit}-${hash("sha1", JSON.stringify([top, prefix, project.build])).slice(0, 8)}`,
  );
  const [tree, done] = [join(entry, "tree"), join(entry, "done")];
  while (holderOf(entry)) await sleep(200);
  const unlock = lockFolder(entry);
  try {
    // A build that was killed has left no mark, and is done again.
    if (!existsSync(done)) {
      rmSync(tree, { recursive: true, force: true });
      mkdirSync(tree);
      // An index of its own, so that the repository's stays as it is. Unlike an archive, this leaves no file out.
      const own = `GIT_INDEX_FILE=${shellWord(join(entry, "index"))} git -C ${shellWord(top)} -c core.sparseCheckout=false`;
      await shell(`${own} read-tree ${commit} && ${own} checkout-index --all --prefix=${shellWord(`${tree}/`)}`, tree);
      await build(project, join(tree, prefix));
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
export async function workingTree(project: Project): Promise<string> {
  if (!project.build) return project.repo;
  const tree = scratchFolder();
  const files = await git(project.repo, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter((name) => name && !name.startsWith("node_modules"))) {
    const source = join(project.repo, file);
    if (lstatSync(source, { throwIfNoEntry: false }))
      cpSync(source, join(tree, file), { recursive: true, verbatimSymlinks: true });
  }
  await build(project, tree);
  return tree;
}

async function build({ repo, build: command }: Project, tree: string): Promise<void> {
  // The installed packages are lent to a build, unless it installs its own and would write through the link.
  const [installed, lent] = [join(repo, "node_modules"), join(tree, "node_modules")];
  const installs = /\b(npm|pnpm|bun) (ci|i|install)\b|\byarn\b/.test(command ?? "");
  if (!installs && existsSync(installed) && !existsSync(lent)) symlinkSync(installed, lent);
  if (command) await shell(command, tree);
}

async function shell(command: string, cwd: string): Promise<void> {
  const child = new Child({ command: `exec >&2; ${command}`, cwd });
  child.stdin.end();
  child.stdout.resume();
  const timer = setTimeout(() => child.kill(), BUILD_TIMEOUT_MS);
  const { code, how } = await child.ended.finally(() => clearTimeout(timer));
  if (code !== 0) throw new RigError("engine", `"${command}" ${how}\n${child.stderr.slice(-1000)}`.trimEnd());
}

function prune(kept: string): void {
  const usedAt = (entry: string): number => statSync(entry, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const entries = readdirSync(cacheFolder()).map((name) => join(cacheFolder(), name));
  for (const entry of entries.sort((x, y) => usedAt(y) - usedAt(x)).slice(MOST_BUILDS))
    if (entry !== kept && !holderOf(entry)) rmSync(entry, { recursive: true, force: true });
}
