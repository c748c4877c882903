import { type Command, Option } from "commander";
import { both, SIDES } from "../core/case.js";
import { UserError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { count } from "../core/words.js";
import { bugNames, readBug } from "../engines/bugs.js";
import { findBug } from "../engines/spec.js";
import { type BugPower, PowerMeter } from "../measure/power.js";
import { addToTally, reachReport, type Tally } from "../measure/tally.js";
import { powerText } from "../reports/power.js";
import { reachText } from "../reports/reach.js";
import { type SeedRange, seedCount, seedsOf } from "../run/seeds.js";
import { sweep } from "../run/sweep.js";
import * as cli from "./options.js";
import { progressBar } from "./progress.js";
import * as values from "./values.js";

type MeasureFlags = cli.GameFlags & cli.GeneratorFlags & cli.EngineFlags & { json?: boolean };

const jsonOption = (): Option => new Option("--json", "print the figures as one JSON object");

export function addReach(program: Command, builtIn: Game): void {
  const command = cli.subcommand(program, "reach", "count what the generators reach, and list what they never do", [
    "reach --seeds 10000",
    "reach --only widened-grid --json",
  ]);
  const own = [
    cli
      .option("--seeds <n|a..b>", "seeds 1 to n, or a range", values.seedCountOrRange)
      .default({ first: 1, last: 2000 }, "2000"),
    jsonOption(),
  ];
  cli
    .withOptions(command, own, cli.generatorOptions(), cli.engineOptions(), cli.gameOptions())
    .action(async (flags: MeasureFlags & { seeds: SeedRange }) => {
      const rig = await cli.loadRig(builtIn, flags);
      const { game } = rig;
      if (!game.reach) throw new UserError(`the game ${game.name} has no "reach", so the rig cannot tell what fired`);
      const bar = await progressBar("seeds", seedCount(flags.seeds));
      const tally: Tally = {};
      const failing: number[] = [];
      const options = { options: await cli.generateOptions(game, flags), relationsEvery: 0, jobs: 1 };
      for await (const { seed, failure, answers, case: swept } of sweep(rig, seedsOf(flags.seeds), options)) {
        if (failure) failing.push(seed);
        else if (!("fault" in answers.a)) addToTally(tally, game.reach.observe(swept, answers.a));
        bar.update(seed - flags.seeds.first + 1);
      }
      bar.clear();
      const report = reachReport(game, tally);
      console.log(flags.json ? JSON.stringify(report) : reachText(report));
      if (failing.length === 0) return;
      console.error(
        `${count(failing.length, "seed")} failed and went uncounted; the first is ${failing[0]}. "diffrig run" reports them.`,
      );
      process.exitCode = 1;
    });
}

export function addPower(program: Command, builtIn: Game): void {
  const command = cli.subcommand(
    program,
    "power [bug...]",
    "measure how fast the rig finds each planted bug, and how small it shrinks it",
    ["power", "power aura-before-deaths barons-stack --starts 3", "power --list"],
  );
  const own = [
    cli.option("--starts <n>", "how many starting seeds", values.wholeNumber(1, 100)).default(10),
    cli.option("--seeds <n>", "give up on a start after so many seeds", values.wholeNumber(1, 100_000)).default(2000),
    cli.option("--plant <bug>", "the same as naming the bug", values.repeated),
    new Option("--list", "only list the planted bugs"),
    jsonOption(),
  ];
  cli
    .withOptions(command, own, cli.shrinkOptions(), cli.generatorOptions(), cli.limitOptions(), cli.gameOptions())
    .action((names: string[], flags: PowerFlags) => power(builtIn, [...names, ...(flags.plant ?? [])], flags));
}

type PowerFlags = MeasureFlags & { starts: number; seeds: number; shrinkTime: number; list?: boolean };

async function power(builtIn: Game, names: string[], flags: PowerFlags): Promise<void> {
  const rig = await cli.loadRig(builtIn, { ...flags, plant: [] });
  const wanted = names.map((name) =>
    findBug(
      both((side) => rig.engines[side].built ?? ""),
      name,
    ),
  );
  const planted = await Promise.all(
    SIDES.flatMap((side) => {
      const { built } = rig.engines[side];
      const isWanted = (name: string): boolean =>
        names.length === 0 || wanted.some((bug) => bug.name === name && bug.sides.includes(side));
      return built
        ? bugNames(built)
            .filter(isWanted)
            .map(async (name) => ({ side, built, bug: await readBug(built, name) }))
        : [];
    }),
  );
  if (flags.list) {
    for (const { built, bug } of planted) console.log(`${bug.name} (${built.name}, ${bug.rule}): ${bug.description}`);
    return;
  }
  // A twin is there to prove an oracle, and is far too blunt to say anything of the generators.
  const counted = planted.filter(({ bug }) => !bug.equivalent && (!bug.oracle || names.length > 0));
  const equivalent = planted.flatMap(({ bug }) => (bug.equivalent ? [{ bug: bug.name, reason: bug.equivalent }] : []));
  const uncounted = equivalent.map(({ bug, reason }) => `Not counted, ${bug}: ${reason}`);
  if (counted.length === 0) throw new UserError(["there is no planted bug to measure", ...uncounted].join("\n"));

  const options = await cli.generateOptions(rig.game, flags);
  const meter = new PowerMeter(rig, {
    options,
    starts: flags.starts,
    mostSeeds: flags.seeds,
    shrinkMs: flags.shrinkTime,
  });
  const bar = await progressBar("bugs", counted.length);
  const bugs: BugPower[] = [];
  for (const { side, built, bug } of counted) {
    bar.update(bugs.length, bug.name);
    bugs.push(await meter.measure(side, built, bug));
  }
  bar.clear();
  meter.close();
  console.log(
    flags.json ? JSON.stringify({ bugs, equivalent }) : [powerText(bugs, flags.seeds), ...uncounted].join("\n"),
  );
  if (bugs.some(({ seeds }) => seeds.includes(null))) process.exitCode = 1;
}
