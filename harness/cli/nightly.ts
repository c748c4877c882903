import { DEFAULTS } from "../core/options.js";
import { date, seedCountOrList } from "../core/values.js";
import { visible } from "../core/words.js";
import { reserveOutput } from "../engines/serve.js";
import { initProject } from "../init/init.js";
import type { NightOptions } from "../nightly/night.js";
import { runNight } from "../nightly/night.js";
import { GITHUB, type ReportFlags } from "./github.js";
import { ENGINES, GENERATOR, option, type Subcommand } from "./options.js";
import { print, stopSignal } from "./output.js";
import { run } from "./run.js";
import { narrator, reporting } from "./run-output.js";

const AS_IN_RUN = ["time", "jobs", "examine-all", "relations", "shrink-time", "json", "shard", "min-seeds"];

export const init: Subcommand = {
  usage: "init",
  description: "write a starter game, a GitHub workflow and a line of .gitignore; it overwrites nothing",
  examples: ["init", "init --game tests/queues.ts"],
  options: [option("--game <file>", "use this game, and write no starter (default: this folder's *.game.* file)")],
  action: async (flags: { game?: string }) => print(visible(initProject(flags).join("\n"))),
};

export const nightly: Subcommand = {
  usage: "nightly",
  description: "run the date's seeds, and hold them against the last night that counted",
  examples: [
    "nightly",
    "nightly --game queues.game.ts --time 6h",
    "nightly --date 2026-12-25 --seeds 100k --shard 1/4",
    "nightly --date 2026-12-25 --merge",
  ],
  note: "It goes on after a finding, and runs the canary. In a job of GitHub Actions, --github is on by itself.",
  options: [
    option("--game <file>", "the game's module (default: this folder's *.game.* file, or else the built-in game)"),
    option("--date <date>", "the night, which decides the seeds (default: today, in UTC)", date),
    option("--seeds <n>", `how many seeds (default: ${DEFAULTS.seeds}, or until --time)`, seedCountOrList),
    option(
      "--out <dir>",
      `the folder of the nights (default: ${DEFAULTS.out}/nightly, with -NAME for a game of yours)`,
    ),
    run.options.flat().filter((one) => AS_IN_RUN.includes(one.name())),
    option("--merge", "make the night's report from its shards").conflicts(["shard", "resume"]),
    option("--resume", "go on with a night that was cut off; give the same options"),
    option("--known <file>", `known divergences (default: ${DEFAULTS.known}, if it is there)`),
    option("--regressions <dir>", `cases to replay first (default: ${DEFAULTS.regressions}, if it is there)`),
    option("--no-regressions", "replay none"),
    option("--corpus <dir>", "keep the corpus in this folder (default: with each night)"),
    option("--no-corpus", "run plain seeds only, with no search"),
    [GITHUB, ...ENGINES, ...GENERATOR],
  ],
  async action(flags: NightOptions & ReportFlags) {
    const isOnGitHub = process.env.GITHUB_ACTIONS === "true" || Boolean(process.env.GITHUB_STEP_SUMMARY);
    // The merge speaks for the shards.
    const { github = isOnGitHub && !flags.shard } = flags;
    const { tell, close } = narrator({ live: false, json: flags.json, timed: flags.time !== undefined });
    // The game may be one that no flag names, and what it prints must not get into JSON.
    reserveOutput();
    const options = { ...flags, signal: stopSignal(), onProgress: tell };
    await reporting({ ...flags, github }, () => runNight(options).finally(close));
  },
};
