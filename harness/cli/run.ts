import { DEFAULTS, type MergeOptions, type RunOptions } from "../core/options.js";
import { date, positiveDuration, seedCountOrList, shard, wholeNumber } from "../core/values.js";
import { mergeShards } from "../run/merge.js";
import { runGame } from "../run/run.js";
import { GITHUB, type ReportFlags } from "./github.js";
import { AS_JSON, COMMANDS, GAME, option, SHRINK_TIME, SUBJECT, type Subcommand } from "./options.js";
import { stopSignal } from "./output.js";
import { narrator, reporting } from "./run-output.js";

const [jobCount, every] = [wholeNumber(1, 256), wholeNumber(0, 1e6)];

/** With a corpus, no seed is needed. The run itself refuses 0 without one. */
const seedsOrNone = (text: string): unknown => (text === "0" ? 0 : seedCountOrList(text));

const REPORT = [
  option("--min-seeds <n>", "the run is not green unless n seeds of substance were compared", wholeNumber(0, 1e15)),
  option("--baseline <dir>", "replay the groups of the run in this folder, and mark each group new, old or gone"),
  option("--out <dir>", "the folder for findings and reports").default(DEFAULTS.out),
  AS_JSON,
  GITHUB,
];

export const run: Subcommand = {
  usage: "run",
  description: "feed the engines generated cases, and report where they differ",
  examples: [
    "run --seeds 10k",
    "run --plant stale-token-position",
    "run --game queues.ts --keep-going",
    "run --nightly --time 1h30m --keep-going --canary --known known.json",
    "run --b 'python3 my_engine.py batch' --only core",
    "run --engine b --against HEAD~3",
    "run --since origin/main",
    "run --game parsers.ts --guided --corpus corpus",
  ],
  options: [
    option("--seeds <n|list>", "1 to n, or a list like 3,17,40..50 (default: 5000, or until --time)", seedsOrNone),
    option("--nightly [date]", "take the seeds of this date (default: today, in UTC)", date),
    option("--time <time>", "stop after this long, such as 30m", positiveDuration),
    option("--jobs <n>", "sets of engine processes (default: one for two cores, fewer for a short run)", jobCount),
    option("--shard <i/n>", "take every nth seed, from the ith", shard),
    option("--keep-going", "do not stop at the first finding"),
    option("--examine-all", "shrink every finding, however many there are"),
    option("--resume", "go on with the run in --out; give the same options"),
    option("--canary", "first prove that a bug in engine b would be reported"),
    option("--known <file>", "known divergences, which do not fail the run"),
    option("--since <ref>", "fail only on findings that are new or have changed since this git ref"),
    option("--regressions <dir>", "replay the cases in this folder first"),
    option("--guided", "also edit the cases that reach new branches of function engines"),
    option("--corpus <dir>", "replay the cases in this folder, search on from them, and keep the best there"),
    option(
      "--relations <n>",
      "check the relations on one seed in n; 0 for none (default: 1, and 19 for SpellGrid)",
      every,
    ),
    option(
      "--suspects",
      "rank the engines' functions for the first groups (default: with --nightly, or several groups)",
    ),
    option("--no-suspects", "do not rank them, and so join no groups"),
    [SHRINK_TIME, ...SUBJECT, ...REPORT],
  ],
  async action(flags: RunOptions & ReportFlags) {
    const live = !flags.keepGoing && !flags.resume && (flags.known ?? flags.baseline ?? flags.since) === undefined;
    const { tell, close } = narrator({ live, json: flags.json, timed: flags.time !== undefined });
    await reporting(flags, () => runGame({ ...flags, signal: stopSignal(), onProgress: tell }).finally(close));
  },
};

export const merge: Subcommand = {
  usage: "merge <dir...>",
  description: "make one report from all the shards of a run",
  examples: ["merge shard-1 shard-2 shard-3 --out night", "merge shards/* --nightly --out today --baseline yesterday"],
  options: [
    option("--nightly [date]", "refuse shards that are not of this date (default: today, in UTC)", date),
    option("--corpus <dir>", "add the cases that the shards kept to this folder"),
    [...COMMANDS, GAME, ...REPORT],
  ],
  async action(shards: string[], flags: Omit<MergeOptions, "shards"> & ReportFlags) {
    await reporting(flags, () => mergeShards({ ...flags, shards }));
  },
};
