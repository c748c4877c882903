import { type Command, Option } from "commander";
import { DEFAULTS, type MergeOptions, type RunOptions } from "../core/options.js";
import * as values from "../core/values.js";
import { runGame } from "../run/run.js";
import * as cli from "./options.js";
import { stopSignal } from "./output.js";
import { narrator, printResult, type ReportFlags, reportOptions } from "./run-output.js";

const minSeedsOption = (): Option =>
  cli.option(
    "--min-seeds <n>",
    "the run is not green unless this many seeds of substance were compared",
    values.wholeNumber(0, 1e15),
  );

export function addRun(program: Command): void {
  const command = cli.subcommand(program, "run", "feed the engines generated cases, and report where they differ", [
    "run --seeds 10k",
    "run --plant stale-token-position",
    "run --game queues.ts --keep-going",
    "run --nightly --time 1h30m --keep-going --canary --known known.json",
    "run --b 'python3 my_engine.py batch' --only core",
    "run --engine b --against HEAD~3",
  ]);
  const own = [
    cli.option(
      "--seeds <n|list>",
      "seeds 1 to n, or a list such as 3,17,40..50 (default: 5000, or until --time is up)",
      values.seedCountOrList,
    ),
    minSeedsOption(),
    cli.option("--nightly [date]", "take the seeds of this date (default: today, in UTC)", values.date),
    cli.option("--time <time>", "stop after this long, such as 30m", values.positiveDuration),
    cli.option(
      "--jobs <n>",
      "sets of engine processes (default: one for every two cores, fewer for a short run)",
      values.wholeNumber(1, 256),
    ),
    cli.option("--shard <i/n>", "take every nth seed, from the ith", values.shard),
    new Option("--keep-going", "do not stop at the first finding"),
    new Option("--examine-all", "shrink every finding, however many there are"),
    new Option("--resume", "go on with the run in --out; give the same options"),
    new Option("--canary", "first prove that a fault in engine b would be reported"),
    new Option("--known <file>", "known divergences, which do not fail the run"),
    new Option("--regressions <dir>", "replay the cases in this folder first"),
    cli
      .option("--relations <n>", "check the relations on one seed in n; 0 for none", values.wholeNumber(0, 1e6))
      .default(DEFAULTS.relations),
    new Option("--suspects", "rank the engines' functions for the first groups (default: with --nightly)"),
    new Option("--no-suspects", "do not rank them"),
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
    .action(async (flags: RunOptions & ReportFlags) => {
      const live = !flags.keepGoing && !flags.resume && flags.known === undefined && flags.baseline === undefined;
      const { tell, close } = narrator({ live, json: flags.json, timed: flags.time !== undefined });
      printResult(await runGame({ ...flags, signal: stopSignal(), onProgress: tell }).finally(close), flags);
    });
}

export function addMerge(program: Command): void {
  const command = cli.subcommand(program, "merge <dir...>", "make one report from all the shards of a run", [
    "merge shard-1 shard-2 shard-3 --out night",
    "merge shards/* --nightly --out tonight --baseline last-night",
  ]);
  const own = [
    cli.option("--nightly [date]", "refuse shards that are not of this date (default: today, in UTC)", values.date),
    minSeedsOption(),
  ];
  cli
    .withOptions(command, own, cli.commandOptions(), cli.gameOptions(), reportOptions())
    .action(async (shards: string[], flags: Omit<MergeOptions, "shards"> & ReportFlags) => {
      const { mergeShards } = await import("../run/merge.js");
      printResult(await mergeShards({ ...flags, shards }), flags);
    });
}
