import { commitOf, git } from "../../harness/engines/git.js";

/** Returns a test of whether a line of a file in this folder is new or changed since the ref, committed or not. */
export async function changedLines(
  repo: string,
  ref: string,
  folder: string,
): Promise<(file: string, line: number) => boolean> {
  const diff = await git(
    repo,
    "diff",
    "--unified=0",
    "--no-color",
    "--no-prefix",
    "--relative",
    await commitOf(repo, ref, "--since"),
    "--",
    folder,
  );
  const untracked = (await git(repo, "ls-files", "--others", "--exclude-standard", "--", folder)).split("\n");
  const hunks = diff
    .split(/^\+\+\+ /m)
    .slice(1)
    .flatMap((part) =>
      [...part.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)].map(([, start, length = "1"]) => ({
        file: part.slice(0, part.indexOf("\n")),
        first: Number(start),
        end: Number(start) + Number(length),
      })),
    );
  return (file, line) =>
    untracked.includes(file) || hunks.some((hunk) => hunk.file === file && hunk.first <= line && line < hunk.end);
}
