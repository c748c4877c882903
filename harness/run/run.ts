import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { BuiltIn } from "../core/built-in.js";
import { badInput, RigError } from "../core/errors.js";
import type { LoadedGame } from "../core/game.js";
import { checkSpelling } from "../core/game-check.js";
import { DEFAULTS, type RunOptions } from "../core/options.js";
import { type Plan, RESULT_FORMAT, type Result, type Stop } from "../core/result.js";
import { seedCount } from "../core/seeds.js";
import * as values from "../core/values.js";
import { type Loaded, loadGame, locateGame } from "../engines/game-module.js";
import { EngineChoices, recordCommits } from "../engines/resolve.js";
import { lockFolder } from "../files/lock.js";
import { untilAborted } from "./abort.js";
import { readBaseline } from "./baseline.js";
import { conclude } from "./conclude.js";
import { blameChanges, diagnoseGroups } from "./explain.js";
import { Jobs } from "./jobs.js";
import { Journal } from "./journal.js";
import { readKnown } from "./known.js";
import { isTrouble, Night, type NightOptions } from "./night.js";
import { planDifference, planOf } from "./plan.js";
import { removeReports, voidReports, writeReports } from "./publish.js";
import { readRegressions } from "./regressions.js";

/** One seed in so many is counted for the report's heat map. A prime, so that every shard has its share. */
const TALLY_EVERY = 23;
/** A job and its two engines keep about so many cores busy. */
const CORES_A_JOB = 2;
/** By default, a job is started only for so many seeds. */
const SEEDS_A_JOB = 500;

/** A run would go on without these, and be green. */
const EASILY_MISSPELT: (keyof RunOptions)[] = [
  "seeds",
  "minSeeds",
  "keepGoing",
  "regressions",
  "plant",
  "canary",
  "focus",
];

/** Compares the engines on generated cases, and writes the findings and the reports. It returns the game too, for printing them. */
export async function runNight(options: RunOptions, builtIn: BuiltIn): Promise<{ result: Result; game: LoadedGame }> {
  const folder = options.out === false ? undefined : (options.out ?? DEFAULTS.out);
  let jobs: Jobs | undefined;
  let unlock: (() => void) | undefined;
  try {
    checkSpelling(options, EASILY_MISSPELT, "options: ");
    const module = await locateGame(options.game);
    // The first job's thread loads while this one does.
    jobs = new Jobs(module);
    const loaded = await loadGame(options.game, module);
    const lock = (): void => {
      if (folder !== undefined) unlock = lockFolder(folder);
    };
    return {
      result: await perform(loaded, jobs, { ...options, out: folder ?? false }, builtIn, lock),
      game: loaded.game,
    };
  } catch (error) {
    unlock?.();
    unlock = undefined;
    if (folder !== undefined) voidReports(folder);
    throw error;
  } finally {
    await jobs?.close();
    unlock?.();
  }
}

async function perform(
  loaded: Loaded,
  jobs: Jobs,
  options: RunOptions,
  builtIn: BuiltIn,
  lock: () => void,
): Promise<Result> {
  const { signal, out, onProgress: tell = (): void => {} } = options;
  const folder = out || undefined;
  const choices = new EngineChoices(loaded, options);
  const rig = await choices.rig();
  const plan = await planOf(rig, options, builtIn.flags);
  const seeds = seedCount(plan.seeds, plan.shard);
  const shrinkMs = values.read("shrinkTime", options.shrinkTime, values.duration) ?? DEFAULTS.shrinkTime;
  const usualJobs = loaded.module
    ? Math.max(1, Math.floor(Math.min(availableParallelism() / CORES_A_JOB, seeds / SEEDS_A_JOB)))
    : 1;
  jobs.open(
    rig,
    { plan: { ...plan, tallyEvery: TALLY_EVERY }, shrinkMs },
    values.read("jobs", options.jobs, values.wholeNumber(1, 256)) ?? usualJobs,
  );

  // All input is read before the folder of an earlier run is touched.
  const job = jobs.at(0);
  const vetting = untilAborted<unknown>(
    signal,
    () => Promise.all([job.warmUp(), job.vetGenerator(plan.seeds.first, seeds)]),
    () => {},
  );
  const [input] = await Promise.all([readInput(loaded, options, plan, builtIn), recordCommits(rig), vetting]);
  lock();
  const journal = options.resume ? await reopen(folder, plan) : undefined;
  if (folder !== undefined) removeReports(folder);
  const started = journal ?? startJournal(folder, plan);
  tell({ type: "started", plan });

  const night = new Night(rig, jobs, started, { ...input, tell });
  const explainer = { rig, choices, jobs };
  const suspects = options.suspects ?? Boolean(options.nightly);
  const toTheEnd = async (): Promise<Stop> => {
    const stop = await night.perform();
    night.end(stop);
    await diagnoseGroups(explainer, started, input.baseline, suspects);
    if (input.baseline) await blameChanges(explainer, started, input.baseline);
    return stop;
  };
  try {
    const hadEnded = (): Stop => (started.progress.stop === "running" ? "interrupted" : started.progress.stop);
    night.end(await untilAborted(signal, toTheEnd, hadEnded));
  } catch (error) {
    const hasEvidence = started.findings.size > 0 || started.progress.compared > 0;
    if (!isTrouble(error) || (!hasEvidence && !(error instanceof RigError && error.code === "hook"))) throw error;
    started.progress.trouble = error.message;
    endAnyway(night);
  }
  await jobs.close();
  const result = conclude(started, input.baseline);
  if (folder !== undefined) writeReports(rig.game, result, started, folder);
  return result;
}

function endAnyway(night: Night): void {
  try {
    night.end("failed");
  } catch {
    // The journal on disk still says "running", which no merge takes. The reports tell of the first error.
  }
}

async function readInput(
  loaded: Loaded,
  options: RunOptions,
  plan: Plan,
  builtIn: BuiltIn,
): Promise<Omit<NightOptions, "tell">> {
  const none = { cases: [], skipped: 0 };
  const regressions =
    options.regressions === undefined ? none : await readRegressions(options.regressions, loaded, builtIn.name);
  return {
    keepGoing: options.keepGoing === true,
    examineAll: options.examineAll === true,
    timeMs: values.read("time", options.time, values.positiveDuration),
    canary: options.canary === true,
    known: options.known === undefined ? [] : await readKnown(options.known, loaded.game),
    // One shard is enough, and merging then counts each once.
    regressions: plan.shard.index === 1 ? regressions : none,
    baseline: options.baseline === undefined ? undefined : await readBaseline(options.baseline, plan.game),
  };
}

function startJournal(folder: string | undefined, plan: Plan): Journal {
  const startedAt = new Date().toISOString();
  return Journal.create(folder, {
    format: RESULT_FORMAT,
    plan,
    startedAt,
    compared: 0,
    seconds: 0,
    stop: "running",
    regressions: 0,
    known: [],
    reach: {},
  });
}

async function reopen(folder: string | undefined, plan: Plan): Promise<Journal> {
  if (folder === undefined) throw badInput("resume: needs the folder of the run, in out");
  const journal = await Journal.open(folder);
  const shardText = ({ shard }: Plan): string => `${shard.index}/${shard.count}`;
  const [was, is] = [shardText(journal.progress.plan), shardText(plan)];
  const difference =
    planDifference(journal.progress.plan, plan) ?? (was === is ? undefined : `shard: ${was} against ${is}`);
  if (difference)
    throw new RigError("mismatch", `--resume: ${join(folder, "run.json")} is of another run: ${difference}`);
  journal.progress.plan.minSeeds = plan.minSeeds ?? journal.progress.plan.minSeeds;
  journal.mend();
  return journal;
}
