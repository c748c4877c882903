import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { badInput, messageOf } from "../core/errors.js";
import type { EngineRecord } from "../core/result.js";
import { NO_REPOSITORY } from "./command.js";

/** Runs a git command that only reads. Without optional locks, not even `status` writes to the index. */
export async function git(repo: string, ...args: string[]): Promise<string> {
  // Every run asks git, and execa takes longer to load than git to answer.
  const options = { env: { ...process.env, ...NO_REPOSITORY }, detached: true };
  const child = spawn("git", ["--no-optional-locks", "-C", repo, ...args], options);
  child.stdin.destroy();
  const ended = once(child, "close").catch((error) => [messageOf(error)]);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), ended]);
  if (code !== 0) throw badInput(`${repo}: git ${args[0]}: ${stderr.trim() || `ended with ${code}`}`);
  return stdout;
}

/** For the commands that answer by their exit code. */
export function gitSays(repo: string, ...args: string[]): Promise<boolean> {
  return git(repo, ...args).then(
    () => true,
    () => false,
  );
}

/** For the commands that list paths. */
export async function gitPaths(repo: string, command: string, ...args: string[]): Promise<string[]> {
  return (await git(repo, command, "-z", ...args)).split("\0").filter(Boolean);
}

/** The folders of the submodules that are checked out. */
export async function submodulesOf(repo: string): Promise<string[]> {
  if (!existsSync(join(repo, ".gitmodules"))) return [];
  const links = (await gitPaths(repo, "ls-files", "--stage")).filter((line) => line.startsWith("160000"));
  return links.map((line) => join(repo, line.split("\t")[1])).filter((path) => existsSync(join(path, ".git")));
}

/** The top folder of the repository that this folder is in. */
export async function topOf(folder: string): Promise<string> {
  return realpathSync((await git(folder, "rev-parse", "--show-toplevel")).trim());
}

/** The commit that a folder's repository is at. A package in node_modules has none: the repository around it is another project's. */
export async function commitAt(folder: string | undefined): Promise<Pick<EngineRecord, "commit" | "dirty">> {
  if (folder === undefined || /\/node_modules(\/|$)/.test(folder)) return {};
  const status = await git(folder, "status", "--porcelain=v2", "--branch", "--untracked-files=no").catch(() => "");
  const commit = /^# branch\.oid ([\da-f]+)$/m.exec(status)?.[1];
  return commit ? { commit, dirty: /^[^#\n]/m.test(status) } : {};
}

/** The uncommitted changes to the files that git holds. */
export function changesIn(repo: string): Promise<string> {
  return git(repo, "diff-index", "--patch", "--binary", "HEAD", "--");
}

export async function commitOf(repo: string, ref: string, option: string): Promise<string> {
  const hint = (await isShallow(repo)) ? `, ${SHALLOW}` : "";
  return git(repo, "rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`).then(
    (hash) => hash.trim(),
    () => Promise.reject(badInput(`${option}: "${ref}" is no commit of ${repo}${hint}`)),
  );
}

export const SHALLOW = 'which is a shallow clone; "git fetch --unshallow" gets the rest';

export async function isShallow(repo: string): Promise<boolean> {
  return (await git(repo, "rev-parse", "--is-shallow-repository")).trim() === "true";
}
