import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { badInput } from "../core/errors.js";
import type { EngineRecord } from "../core/result.js";

/** Runs a git command that only reads. Without optional locks, not even `status` writes to the index. */
export async function git(repo: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)("git", ["--no-optional-locks", "-C", repo, ...args], { maxBuffer: 2 ** 28 }))
      .stdout;
  } catch (error) {
    const { stderr, message } = error as { stderr?: string; message: string };
    throw badInput(`${repo}: git ${args[0]}: ${stderr?.trim() || message}`);
  }
}

/** The commit that a folder's repository is at. An installed package is not of the project around it. */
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
