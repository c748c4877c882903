import { checkedChoice } from "../core/choices.js";
import { badInput, RigError } from "../core/errors.js";
import type { Failure } from "../core/failure.js";
import type { Recipe } from "../core/make.js";
import type { BisectOptions } from "../core/options.js";
import type { Bisected } from "../core/result.js";
import { sameOutcome, sameSymptom } from "../core/sameness.js";
import { loadGame } from "../engines/game-module.js";
import { commitOf, git } from "../engines/git.js";
import { withPool } from "../engines/pool.js";
import { EngineChoices } from "../engines/resolve.js";
import { confirm } from "../findings/confirm.js";
import { fresh, replayRecipe } from "../findings/probe.js";
import { recipeIn } from "./one-case.js";

/** A commit's failures, and why it says nothing of the case if so. */
interface Tried {
  failures: Failure[];
  skipped?: string;
}

/** Names the first commit at which the case fails as it does at the bad one. The repository is only read. */
export async function bisectCase(given: BisectOptions): Promise<Bisected> {
  const { signal } = given;
  const loaded = await loadGame(given.game);
  const named = new EngineChoices(loaded, given);
  const { subject } = named;
  const { repo } = named.project(subject);
  const good = await commitOf(repo, given.good, "--good");
  const newest = await commitOf(repo, given.bad ?? "HEAD", "--bad");
  const recipe = await recipeIn(given, await checkedChoice(loaded.game, given), loaded);
  // With no second engine, the good commit says what is right.
  const against = given.against ?? (named.has(subject === 0 ? 1 : 0) ? undefined : good);
  const choices = new EngineChoices(loaded, { ...given, against });
  const place = against === undefined ? subject : Math.min(subject, 1);
  const subjectOf = async (commit: string): Promise<string> =>
    (await git(repo, "log", "-1", "--format=%s", commit)).trim();

  const cannotBeTried = (error: unknown): never => {
    if (!(error instanceof RigError && error.code === "engine")) throw error;
    throw new RigError("engine", `--bad: ${newest.slice(0, 10)} cannot be tried: ${error.message.split("\n")[0]}`);
  };
  const rig = await choices.rig(newest).catch(cannotBeTried);
  const confirmed = await withPool(rig, signal, async (pool) => {
    const [seen] = (await replayRecipe(pool, recipe)).failures;
    return seen && confirm(pool, seen);
  }).catch(cannotBeTried);
  if (!confirmed)
    throw badInput(
      `--bad: the case does not fail at ${newest.slice(0, 10)}; changes that are not committed take no part`,
    );
  const wanted = confirmed.failure;
  // A flaky bug may strike at another step in each run.
  const isSame = wanted.case.origin?.flaky ? sameSymptom : sameOutcome;
  // Every commit gets the case that was made at the bad one, since an older engine might pick other legal moves.
  const made: Recipe = { case: wanted.case };

  const tryAt = async (commit: string): Promise<Tried> => {
    try {
      const engines = rig.engines.with(place, await choices.at(subject, commit));
      return await withPool({ ...rig, engines }, signal, async (pool): Promise<Tried> => {
        const { failures, answers } = await replayRecipe(pool, made);
        if (failures.length > 0 && "error" in answers[place]) return { failures, skipped: "it refuses the case" };
        if (!("fault" in answers[place])) return { failures };
        const bare = (await fresh(pool)({ setup: wanted.case.setup, script: [] })).answers[place];
        return { failures, skipped: "fault" in bare ? `it does not start: ${bare.message}` : undefined };
      });
    } catch (error) {
      if (error instanceof RigError) return { failures: [], skipped: error.message.split("\n")[0] };
      throw error;
    }
  };

  const skipped: Bisected["skipped"] = [];
  const judge = async (commit: string): Promise<"good" | "bad" | "skipped"> => {
    const { failures, skipped: reason } = await tryAt(commit);
    const verdict = failures.some((failure) => isSame(wanted, failure)) ? "bad" : reason ? "skipped" : "good";
    if (verdict === "skipped" && reason) skipped.push({ commit, reason });
    const passed = failures.length > 0 ? "fails in another way" : "passes";
    const text = { bad: "fails", skipped: `skipped, as ${reason}`, good: passed }[verdict];
    given.onProgress?.({ type: "step", text: `${commit.slice(0, 10)} ${text}: ${await subjectOf(commit)}` });
    return verdict;
  };
  if ((await judge(good)) === "bad")
    throw badInput(`--good: the case fails in the same way at ${good.slice(0, 10)}; name an earlier commit`);

  const goods = [good];
  const commitsTo = async (bad: string, ...order: string[]): Promise<string[]> =>
    (await git(repo, "rev-list", ...order, bad, "--not", ...goods)).match(/^[\da-f]+/gm) ?? [];
  for (let bad = newest; ; ) {
    // Git lists the commits that are left by how evenly each would split them.
    const left = await commitsTo(bad, "--bisect-all");
    const next = left.find((commit) => commit !== bad && !skipped.some((one) => one.commit === commit));
    if (next === undefined) {
      if (left.length === 0) throw badInput(`--good: ${given.good} is not older than the bad commit`);
      const range = await commitsTo(bad, "--reverse", "--topo-order");
      return { commit: range.length === 1 ? bad : null, subject: await subjectOf(bad), range, skipped };
    }
    const verdict = await judge(next);
    if (verdict === "bad") bad = next;
    if (verdict === "good") goods.push(next);
  }
}
