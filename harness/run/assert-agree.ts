import type { BuiltIn } from "../core/built-in.js";
import { checkSpelling } from "../core/game-check.js";
import type { RunOptions } from "../core/options.js";
import { engineNames, type Result } from "../core/result.js";
import { visible } from "../core/words.js";
import { commandLine } from "../reports/advice.js";
import { headline, unexaminedText } from "../reports/summary.js";
import { diagnosisText, shrunkText } from "../reports/terminal.js";
import { runNight } from "./run.js";

const USUAL_SEEDS = 100;
const MOST_GROUPS = 5;

/** Runs the game, and rejects unless the run is green. */
export async function assertGreen(options: RunOptions, builtIn: BuiltIn): Promise<Result> {
  checkSpelling(options, ["seeds"], "options: ");
  const seeds = options.seeds ?? (options.time === undefined ? USUAL_SEEDS : undefined);
  const { result, game } = await runNight({ ...options, seeds, out: options.out ?? false }, builtIn);
  if (result.exitCode === 0) return result;
  const { plan, groups, unexamined } = result;
  const cast = { game, engines: engineNames(plan) };
  const open = groups.filter(({ known }) => known === undefined).slice(0, MOST_GROUPS);
  const texts = open.map((group) => {
    const { title, leader, exhibit } = group;
    const { setup, script } = exhibit.case;
    const flags = [
      ...(plan.replayFlags.includes("--game") ? [] : ["--game", "GAME_FILE"]),
      ...plan.replayFlags,
      ...(plan.generatorFlags ?? []),
    ];
    return [
      visible(`${leader.seed === null ? leader.name : `Seed ${leader.seed}`}: ${title}`),
      shrunkText(cast, exhibit, leader.shrunk ?? "fully", leader.case),
      ...diagnosisText(group, exhibit),
      ...(leader.seed === null ? [] : [`Replay in a test: assertAgree(game, { seeds: [${leader.seed}] })`]),
      `Replay the shrunk case: replay({ game, case: ${JSON.stringify({ setup, script })} })`,
      `Replay in a shell: ${commandLine("replay", leader.case || String(leader.seed), ...flags)}\n`,
    ].join("\n");
  });
  const message = [visible(headline(result)), "", ...texts, ...unexamined.map(unexaminedText)].join("\n");
  throw Object.assign(new Error(message), { name: "AssertionError", code: "ERR_ASSERTION" });
}
