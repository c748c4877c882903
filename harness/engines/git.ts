import { badInput } from "../core/errors.js";
import type { EngineRecord } from "../core/result.js";
import { runCommand } from "./command.js";

/** Runs a git command that only reads. Without optional locks, not even `status` writes to the index. */
export async function git(repo: string, ...args: string[]): Promise<string> {
  const { stdout, stderr, failure } = await runCommand("git", ["--no-optional-locks", "-C", repo, ...args]);
  if (failure) throw badInput(`${repo}: git ${args[0]}: ${stderr.trim() || failure}`);
  return stdout;
}

/** The commit that a folder's repository is at. A package in node_modules has none: the repository around it is another project's. */
export async function commitAt(folder: string | undefined): Promise<Pick<EngineRecord, "commit" | "dirty">> {
  if (folder === undefined || /\/node_modules(\/|$)/.test(folder)) return {};
  const status = await git(folder, "status", "--porcelain=v2", "--branch", "--untracked-files=no").catch(() => "");
  const commit = /^# branch\.oid ([\da-f]+)$/m.exec(status)?.[1];
  return commit ? { commit, dirty: /^[^#\n]/m.test(status) } : {};
}

export async function commitOf(repo: string, ref: string, option: string): Promise<string> {
  await git(repo, "rev-parse", "--git-dir");
  return git(repo, "rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`).then(
    (hash) => hash.trim(),
    () => Promise.reject(badInput(`${option}: "${ref}" is no commit of ${repo}`)),
  );
}
