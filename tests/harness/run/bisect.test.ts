// bisect names a commit only if its parents pass. The engines are shell scripts, since each try starts new ones.
import { expect, test } from "vitest";
import { bisect } from "../../../spellgrid/index.js";
import { fileWith, folder } from "../../support/cli.js";
import { Repo } from "../../support/repo.js";

/** An engine for cases of two steps. `start` may set `x` and `y`, which are its answers to them. */
const engine = (start = "") => `x=0; y=0; ${start}
  while read -r line; do id=$(echo "$line" | cut -d, -f1); echo "$id"', "frames": ["", "n: '$x'", "n: '$y'"]}'; done`;
const game = fileWith("export default { generate: () => ({ setup: 0, script: [1, 2] }) };", "game.mjs");
const right = `sh ${fileWith(engine(), "right.sh")}`;
const bisectIn = (repo: string, good: string) =>
  bisect({ game, case: 1, a: right, b: "sh b.sh", repo, good, timeout: "2m" });

function historyOf(starts: string[]) {
  const repo = new Repo();
  return { repo, commits: starts.map((start, i) => repo.commit({ "b.sh": engine(start), "README.md": `${i}` })) };
}

test.each([
  ["strikes at another step in each process", "[ $((n % 2)) = 0 ] && x=1 || y=1"],
  ["looks steady at first, and then hides in most processes", "[ $n -gt 8 ] && [ $((n % 4)) != 0 ] || x=1"],
])("it follows a bug that %s", { tags: "slow" }, async (_, bug) => {
  const tally = fileWith("");
  const flaky = `echo >> ${tally}; n=$(wc -l < ${tally}); ${bug}`;
  const { repo, commits } = historyOf(["", flaky, flaky, flaky, flaky]);
  expect((await bisectIn(repo.dir, commits[0])).commit).toBe(commits[1]);
});

test("it names no commit if the merge base is bad, or if the clone is shallow", async () => {
  const { repo, commits } = historyOf(["", "x=1", "x=1"]);
  repo.git("checkout", "-b", "mended", commits[1]);
  repo.commit({ "b.sh": engine() });
  repo.git("checkout", "main");
  await expect(bisectIn(repo.dir, "mended")).rejects.toThrow(`fails in the same way at ${commits[1].slice(0, 10)}`);

  const clone = folder();
  repo.git("clone", "--depth=1", `file://${repo.dir}`, clone);
  repo.git("-C", clone, "fetch", "--depth=1", "origin", commits[0]);
  await expect(bisectIn(clone, commits[0])).rejects.toThrow("shallow clone");
});
