import { type Command, Option } from "commander";
import { badInput } from "../core/errors.js";
import { checkedChoice } from "../core/generator-choice.js";
import type { EngineOptions, GeneratorOptions } from "../core/options.js";
import { type Seeds, seedCount } from "../core/seeds.js";
import * as values from "../core/values.js";
import { count } from "../core/words.js";
import { loadGame } from "../engines/game-module.js";
import { EngineChoices } from "../engines/resolve.js";
import { excusesAmong, FINDINGS_A_BUG } from "../measure/excuses.js";
import { type Planted, plantedBugs } from "../measure/planted.js";
import { PowerMeter } from "../measure/power.js";
import { measureReach } from "../measure/reach.js";
import { drawSet, measureSet } from "../measure/together.js";
import { excusesText, powerText, togetherText } from "../reports/power.js";
import { reachText } from "../reports/reach.js";
import * as cli from "./options.js";
import { progressBar } from "./progress.js";

type MeasureFlags = EngineOptions & GeneratorOptions & { json?: boolean };

const SEEDS = { alone: 2000, together: 600 };

export function addReach(program: Command): void {
  const command = cli.subcommand(program, "reach", "count what the generators reach, and list what they never do", [
    "reach --seeds 10k",
    "reach --only widened-grid --json",
  ]);
  const own = [
    cli
      .option("--seeds <n|list>", "seeds 1 to n, or a list", values.seedCountOrList)
      .default({ first: 1, last: 2000 }, "2000"),
    cli.jsonOption(),
  ];
  cli
    .withOptions(command, own, cli.generatorOptions(), cli.engineOptions(), cli.gameOptions())
    .action(async (flags: MeasureFlags & { seeds: Seeds }) => {
      const rig = await new EngineChoices(await loadGame(flags.game), flags).rig();
      const options = await checkedChoice(rig.game, flags);
      const bar = await progressBar("seeds", seedCount(flags.seeds));
      const { report, failing } = await measureReach(rig, flags.seeds, options, bar.update).finally(bar.clear);
      console.log(flags.json ? JSON.stringify(report) : reachText(report));
      if (failing.length === 0) return;
      console.error(
        `${count(failing.length, "seed")} failed and went uncounted; the first is ${failing[0]}. "diffrig run" reports them.`,
      );
      process.exitCode = 1;
    });
}

interface PowerFlags extends MeasureFlags {
  starts: number;
  seeds?: number;
  shrinkTime?: number;
  set?: string;
  list?: boolean;
  together?: number;
  sets: number;
  excuses?: boolean;
}

export function addPower(program: Command): void {
  const command = cli.subcommand(
    program,
    "power [bug...]",
    "measure how well the rig finds, shrinks and groups planted bugs",
    [
      "power aura-before-deaths barons-stack --starts 3",
      "power --set practice --starts 1",
      "power --together 5",
      "power --list",
    ],
  );
  const own = [
    cli.option("--starts <n>", "how many starting seeds", values.wholeNumber(1, 100)).default(10),
    cli.option(
      "--seeds <n>",
      `the most seeds from one start (default: ${SEEDS.alone}, or ${SEEDS.together} with --together)`,
      values.wholeNumber(1, 100_000),
    ),
    cli.option("--plant <bug>", "the same as naming the bug", cli.repeated),
    new Option("--set <name>", "take the bugs of this folder inside each engine's bugs"),
    new Option("--list", "only list the planted bugs"),
    cli.option(
      "--together <k>",
      "plant this many random bugs at once, and measure the groups",
      values.wholeNumber(1, 50),
    ),
    cli.option("--sets <n>", "how many such runs", values.wholeNumber(1, 1000)).default(20),
    new Option("--excuses", "measure what each bug's witness excuses, over all ordered pairs of bugs").conflicts(
      "together",
    ),
    cli.jsonOption(),
  ];
  cli
    .withOptions(command, own, cli.shrinkOptions(), cli.generatorOptions(), cli.limitOptions(), cli.gameOptions())
    .action((names: string[], { plant = [], ...flags }: PowerFlags) => power([...names, ...plant], flags));
}

async function power(names: string[], flags: PowerFlags): Promise<void> {
  const choices = new EngineChoices(await loadGame(flags.game), flags);
  const rig = await choices.rig();
  const planted = await plantedBugs(rig, choices, names, flags.set);
  if (flags.list)
    return console.log(
      planted.map(({ name, engine, rule, description }) => `${name} (${engine}, ${rule}): ${description}`).join("\n"),
    );
  // A bug that both engines have is there to prove an oracle. It is too easy to find to say anything of the generators.
  const counted = planted.filter((bug) => !bug.equivalent && (!bug.oracle || names.length > 0));
  const equivalent = planted.flatMap((bug) => (bug.equivalent ? [{ bug: bug.name, reason: bug.equivalent }] : []));
  const uncounted = equivalent.map(({ bug, reason }) => `Not counted, ${bug}: ${reason}`);
  if (counted.length === 0) throw badInput(["there is no planted bug to measure", ...uncounted].join("\n"));

  const { together: size, starts, shrinkTime: shrinkMs, seeds = size ? SEEDS.together : SEEDS.alone } = flags;
  const print = (json: object, text: string): void => console.log(flags.json ? JSON.stringify(json) : text);
  if (size) {
    const numbers = Array.from({ length: flags.sets }, (_, i) => i + 1);
    const sets = await inTurn("sets", numbers, async (n) =>
      measureSet(rig, await drawSet(rig, counted, size, n), { ...flags, seeds }),
    );
    return print({ sets }, togetherText(sets));
  }
  const meter = new PowerMeter(rig, {
    options: await checkedChoice(rig.game, flags),
    starts,
    mostSeeds: seeds,
    shrinkMs,
  });
  if (flags.excuses) {
    const causesOf = async (bug: Planted) =>
      [bug.name, (await meter.findings(bug, FINDINGS_A_BUG)).map(({ cause }) => cause)] as const;
    const bugs = excusesAmong(new Map(await inTurn("bugs", counted, causesOf).finally(() => meter.close())));
    return print({ bugs }, excusesText(bugs));
  }
  const bugs = await inTurn("bugs", counted, (bug) => meter.measure(bug)).finally(() => meter.close());
  print({ bugs, equivalent }, [powerText(bugs, seeds), ...uncounted].join("\n"));
  if (bugs.some((bug) => bug.seeds.includes(null))) process.exitCode = 1;
}

async function inTurn<T, R>(unit: string, items: readonly T[], measure: (item: T) => Promise<R>): Promise<R[]> {
  const bar = await progressBar(unit, items.length);
  const results: R[] = [];
  for (const item of items) {
    bar.update(results.length);
    results.push(await measure(item));
  }
  bar.clear();
  return results;
}
