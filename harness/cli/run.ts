import { join } from "node:path";
import { type Command, Option } from "commander";
import { both } from "../core/case.js";
import { UserError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { Pair, type Rig } from "../engines/pair.js";
import { filesIn, readCase } from "../files/cases.js";
import { conclude, readBaseline } from "../run/conclude.js";
import { Journal } from "../run/journal.js";
import { readKnown } from "../run/known.js";
import { planDifference } from "../run/plan.js";
import { type Plan, RESULT_FORMAT } from "../run/result.js";
import { Run, type RunOptions } from "../run/run.js";
import { nightlySeeds, SEEDS_A_NIGHT, type SeedRange, type Shard, WHOLE } from "../run/seeds.js";
import { caseOf } from "../run/sweep.js";
import * as cli from "./options.js";
import { narrator, publish, type ReportFlags, reportOptions } from "./run-output.js";
import * as values from "./values.js";

const DEFAULT_SEEDS = 5000;
/** A prime, so that every shard has its share. */
export const RELATIONS_EVERY = 19;

interface RunFlags extends cli.GameFlags, cli.GeneratorFlags, cli.EngineFlags, ReportFlags {
  seeds?: SeedRange;
  nightly?: string | true;
  time?: number;
  jobs: number;
  shard?: Shard;
  keepGoing?: boolean;
  resume?: boolean;
  canary?: boolean;
  known?: string;
  regressions?: string;
  relations: number;
  shrinkTime: number;
}

export function addRun(program: Command, builtIn: Game): void {
  const command = cli.subcommand(program, "run", "feed both engines generated cases, and report where they differ", [
    "run --seeds 5000",
    "run --plant stale-token-position",
    "run --nightly --time 6h --jobs 4 --keep-going --canary --known known.json",
    "run --b 'python3 my_engine.py batch' --only core",
  ]);
  const own = [
    cli.option(
      "--seeds <n|a..b>",
      "seeds 1 to n, or a range (default: 5000, or until --time is up)",
      values.seedCountOrRange,
    ),
    cli.option("--nightly [date]", "take the seeds of this date (default: today, in UTC)", values.date),
    cli.option("--time <time>", "stop after this long, such as 30m", values.positiveDuration),
    cli.option("--jobs <n>", "pairs of engine processes", values.wholeNumber(1, 256)).default(1),
    cli.option("--shard <i/n>", "take every nth seed, from the ith", values.shard),
    new Option("--keep-going", "do not stop at the first finding"),
    new Option("--resume", "go on with the run in --out; give the same options"),
    new Option("--canary", "first prove that a fault in engine b would be reported"),
    new Option("--known <file>", "known divergences, which do not fail the run"),
    new Option("--regressions <dir>", "replay the cases in this folder first"),
    cli
      .option(
        "--relations <n>",
        "check the metamorphic relations on one seed in n; 0 for none",
        values.wholeNumber(0, 1e6),
      )
      .default(RELATIONS_EVERY),
  ];
  cli
    .withOptions(
      command,
      own,
      cli.generatorOptions(),
      cli.engineOptions(),
      cli.shrinkOptions(),
      cli.gameOptions(),
      reportOptions(),
    )
    .action((flags: RunFlags) => run(builtIn, flags));
}

async function run(builtIn: Game, flags: RunFlags): Promise<void> {
  const rig = await cli.loadRig(builtIn, flags);
  // The engines load while the rig reads its input.
  const started = new Pair(rig);
  const plan = await planOf(rig, flags);
  // All input is read before the folder of an earlier run is touched.
  caseOf(rig.game, plan.seeds.first, plan.options);
  const options = { ...(await runOptions(flags, plan)), started };
  const baseline = flags.baseline === undefined ? undefined : await readBaseline(flags.baseline);
  const journal = flags.resume ? await reopen(flags.out, plan) : startJournal(flags.out, plan);

  const live = !flags.keepGoing && !flags.resume && flags.known === undefined && flags.baseline === undefined;
  const teller = await narrator(rig.game, journal, { live, json: flags.json, timed: flags.time !== undefined });
  const night = new Run(rig, journal, options, teller);
  const finish = (withGroups: boolean): void => {
    teller.close();
    publish(rig.game, conclude(rig.game, journal, baseline), flags, withGroups);
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () => {
      night.save("interrupted");
      finish(true);
      process.exit();
    });
  }
  await night.perform().finally(teller.close);
  finish(!live);
}

async function planOf({ game, engines }: Rig, flags: RunFlags): Promise<Plan> {
  return {
    game: game.name,
    generator: game.version,
    engines: both((side) => engines[side].record),
    seeds: seedRange(flags),
    shard: flags.shard ?? WHOLE,
    options: await cli.generateOptions(game, flags),
    relationsEvery: flags.relations,
    replayFlags: cli.replayFlags(flags),
  };
}

function seedRange({ seeds, nightly, time }: RunFlags): SeedRange {
  const range = seeds ?? { first: 1, last: time === undefined ? DEFAULT_SEEDS : SEEDS_A_NIGHT };
  if (nightly === undefined) return range;
  if (range.first !== 1 || range.last > SEEDS_A_NIGHT) {
    throw new UserError(`--seeds: with --nightly it must be a count of at most ${SEEDS_A_NIGHT}, not a range`);
  }
  return nightlySeeds(nightly === true ? new Date().toISOString().slice(0, 10) : nightly, range.last);
}

async function runOptions(flags: RunFlags, plan: Plan): Promise<Omit<RunOptions, "started">> {
  const files = flags.regressions === undefined ? [] : filesIn(flags.regressions, ".json");
  const kept = await Promise.all(files.map(async (file) => ({ file, case: await readCase(file) })));
  const ofThisGame = kept.filter((regression) => (regression.case.origin?.game ?? plan.game) === plan.game);
  return {
    jobs: flags.jobs,
    keepGoing: flags.keepGoing === true,
    shrinkMs: flags.shrinkTime,
    timeMs: flags.time,
    canary: flags.canary === true,
    witnesses: flags.known === undefined ? [] : await readKnown(flags.known),
    // One shard is enough, and merging then counts each once.
    regressions: plan.shard.index === 1 ? ofThisGame : [],
  };
}

function startJournal(folder: string, plan: Plan): Journal {
  return Journal.create(folder, {
    format: RESULT_FORMAT,
    plan,
    compared: 0,
    seconds: 0,
    stop: "running",
    regressions: 0,
    known: [],
    reach: {},
  });
}

async function reopen(folder: string, plan: Plan): Promise<Journal> {
  const journal = await Journal.open(folder);
  const shardText = ({ shard }: Plan): string => `${shard.index}/${shard.count}`;
  const [was, is] = [shardText(journal.progress.plan), shardText(plan)];
  const difference =
    planDifference(journal.progress.plan, plan) ?? (was === is ? undefined : `shard: ${was} against ${is}`);
  if (difference) throw new UserError(`--resume: ${join(folder, "run.json")} is of another run: ${difference}`);
  journal.mend();
  return journal;
}
