import { generatorFlags } from "../core/choices.js";
import { badInput } from "../core/errors.js";
import { restored } from "../core/failure.js";
import { kindOf } from "../core/game-check.js";
import type { RunOptions } from "../core/options.js";
import { engineNames, type Result } from "../core/result.js";
import { commandLine } from "../core/site.js";
import { visible } from "../core/words.js";
import { inputsOnly, jsonOf } from "../core/written.js";
import { runCommands } from "../reports/advice.js";
import { headline, notices, unexaminedText } from "../reports/summary.js";
import { diagnosisText, shrunkText } from "../reports/terminal.js";
import { runGame } from "./run.js";

const USUAL_SEEDS = 100;
const MOST_GROUPS = 5;

/** Runs the game, and rejects unless the run is green. */
export async function assertGreen(options: RunOptions): Promise<Result> {
  if (!["string", "object"].includes(kindOf(options.game)))
    throw badInput(
      `assertAgree: the game is ${options.game ? `a ${kindOf(options.game)}` : options.game}; give a game, or the path of its module`,
    );
  const seeds = options.seeds ?? (options.time === undefined ? USUAL_SEEDS : undefined);
  const { result, game } = await runGame({ ...options, seeds, out: options.out ?? false });
  if (result.exitCode === 0) return result;
  const { plan, groups, unexamined } = result;
  const cast = { game, engines: engineNames(plan) };
  const open = groups.filter(({ known }) => known === undefined).slice(0, MOST_GROUPS);
  const texts = open.map((group) => {
    const { title, leader } = group;
    const exhibit = restored(group.exhibit);
    const { before, via, origin } = exhibit.case;
    const { own, ...choice } = origin?.options ?? {};
    const fields = Object.entries({ seeds: [leader.seed ?? leader.edge], ...choice, ...own });
    const sameCase = `{ ${fields.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join(", ")} }`;
    const flags = [...plan.replayFlags, ...generatorFlags(origin?.options)];
    if (!plan.engineChoice.game) flags.unshift("--game", "GAME_FILE");
    const isSeeded = (leader.seed ?? leader.edge) !== undefined;
    return [
      visible(`${leader.seed === null ? leader.name : `Seed ${leader.seed}`}: ${title}`),
      shrunkText(cast, exhibit, leader.shrunk ?? "fully", leader.case),
      ...diagnosisText(group, exhibit),
      ...(isSeeded ? [`Replay in a test: assertAgree(game, ${sameCase})`] : []),
      `Replay the shrunk case: replay({ game, case: ${jsonOf({ ...inputsOnly(exhibit.case), before, via })} })`,
      `Replay in a shell: ${commandLine(plan.site, "replay", leader.case || (isSeeded ? leader.name : "CASE_FILE"), ...flags)}\n`,
    ].join("\n");
  });
  const message = [
    visible(headline(result)),
    "",
    ...texts,
    ...unexamined.map(unexaminedText),
    ...notices(result).map(visible),
    ...runCommands(result, result.folder ?? "DIR").map((command) => command.join(": ")),
  ].join("\n");
  throw Object.assign(new Error(message), { name: "AssertionError", code: "ERR_ASSERTION" });
}
