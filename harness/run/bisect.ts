import type { BuiltIn } from "../core/built-in.js";
import { type AnyCase, textAt } from "../core/case.js";
import { badInput, RigError } from "../core/errors.js";
import { answersOf, type Failure, isFault, sameSymptom } from "../core/failure.js";
import { caseOf } from "../core/generate.js";
import { differingLines } from "../core/lines.js";
import type { BisectOptions } from "../core/options.js";
import type { Bisected } from "../core/result.js";
import { loadGame } from "../engines/game-module.js";
import { commitOf, git } from "../engines/git.js";
import { withPool } from "../engines/pool.js";
import { EngineChoices, limitsOf } from "../engines/resolve.js";
import type { EngineSpec, Rig } from "../engines/rig.js";
import { checkFresh } from "../findings/check.js";
import { abortable } from "./abort.js";
import { caseIn, seedIn } from "./one-case.js";
import { generateOptions } from "./plan.js";

/** A commit's failures, or why it says nothing of the case. */
type Outcome = { failures: Failure[] } | { skipped: string };

function sameWay(first: Failure, second: Failure): boolean {
  const linesOf = (failure: Failure): string =>
    JSON.stringify(differingLines(textAt(failure.a, failure.index), textAt(failure.b, failure.index)));
  return (
    sameSymptom(first, second) &&
    (isFault(first) || (first.index === second.index && linesOf(first) === linesOf(second)))
  );
}

/** Names the first commit at which the case fails as it does at the bad one. The repository is only read. */
export async function bisectCase(given: BisectOptions, builtIn: BuiltIn): Promise<Bisected> {
  const loaded = await loadGame(given.game);
  const { game } = loaded;
  const choices = new EngineChoices(loaded, given);
  const { subject } = choices;
  const { repo } = choices.project(subject);
  const [good, newest] = [
    await commitOf(repo, given.good, "--good"),
    await commitOf(repo, given.bad ?? "HEAD", "--bad"),
  ];
  const seed = seedIn(given.case);
  const bisected =
    seed === undefined
      ? await caseIn(given.case as string | AnyCase, loaded)
      : caseOf(game, seed, await generateOptions(game, given, builtIn.flags));
  // With no second engine, the good commit says what is right.
  const other = subject === 0 ? 1 : 0;
  const reference = choices.has(other) ? await choices.current(other) : await choices.at(subject, good);
  const rigWith = (spec: EngineSpec): Rig => ({ game, limits: limitsOf(given), engines: [reference, spec] });
  const subjectOf = async (commit: string): Promise<string> =>
    (await git(repo, "log", "-1", "--format=%s", commit)).trim();

  const outcomeAt = async (commit: string): Promise<Outcome> => {
    try {
      return await withPool(rigWith(await choices.at(subject, commit)), async (pool) => {
        const [{ failures }] = await abortable(given.signal, () =>
          checkFresh(pool, bisected, { relations: game.relations }),
        );
        if (!failures[0] || !("fault" in failures[0].b)) return { failures };
        const [{ answers }] = await checkFresh(pool, { setup: bisected.setup, script: [] });
        return "fault" in answers[1] && commit !== newest
          ? { failures, skipped: `it does not start: ${answers[1].message}` }
          : { failures };
      });
    } catch (error) {
      if (error instanceof RigError && (error.code === "engine" || commit !== newest))
        return { skipped: error.message.split("\n")[0] };
      throw error;
    }
  };
  const atBad = await outcomeAt(newest);
  if ("skipped" in atBad)
    throw new RigError("engine", `--bad: ${newest.slice(0, 10)} cannot be tried: ${atBad.skipped}`);
  const [wanted] = atBad.failures;
  if (!wanted)
    throw badInput(
      `--bad: the case does not fail at ${newest.slice(0, 10)}; changes that are not committed take no part`,
    );

  const skipped: Bisected["skipped"] = [];
  const judge = async (commit: string): Promise<"good" | "bad" | "skipped"> => {
    const outcome = await outcomeAt(commit);
    const failures = "failures" in outcome ? outcome.failures : [];
    const refuses = failures.some((failure) => "error" in answersOf(failure)[1]) ? "it refuses the case" : undefined;
    const reason = "skipped" in outcome ? outcome.skipped : refuses;
    const verdict = failures.some((failure) => sameWay(wanted, failure)) ? "bad" : reason ? "skipped" : "good";
    if (verdict === "skipped" && reason) skipped.push({ commit, reason });
    const text = {
      bad: "fails",
      skipped: `skipped, as ${reason}`,
      good: failures.length > 0 ? "fails in another way" : "passes",
    }[verdict];
    given.onProgress?.({ type: "step", text: `${commit.slice(0, 10)} ${text}: ${await subjectOf(commit)}` });
    return verdict;
  };
  if ((await judge(good)) === "bad")
    throw badInput(`--good: the case fails in the same way at ${good.slice(0, 10)}; name an earlier commit`);

  const goods = [good];
  for (let bad = newest; ; ) {
    // Git lists the commits that are left by how evenly each would split them.
    const left = (await git(repo, "rev-list", "--bisect-all", bad, "--not", ...goods)).match(/^[\da-f]+/gm) ?? [];
    const next = left.find((commit) => commit !== bad && !skipped.some((one) => one.commit === commit));
    if (next === undefined) {
      if (left.length === 0) throw badInput(`--good: ${given.good} is not older than the bad commit`);
      const range = (await git(repo, "rev-list", "--reverse", "--topo-order", bad, "--not", ...goods))
        .trim()
        .split("\n");
      return { commit: range.length === 1 ? bad : null, subject: await subjectOf(bad), range, skipped };
    }
    const verdict = await judge(next);
    if (verdict === "bad") bad = next;
    if (verdict === "good") goods.push(next);
  }
}
