/** Sets a run up, and writes its reports. stages.ts has what happens in between. */

import { availableParallelism } from "node:os";
import { join } from "node:path";
import { badInput, RigError } from "../core/errors.js";
import type { LoadedGame } from "../core/game.js";
import { DEFAULTS, type RunOptions } from "../core/options.js";
import type { Plan, Result, Since } from "../core/result.js";
import { seedCount } from "../core/seeds.js";
import * as values from "../core/values.js";
import { type GameModule, type Loaded, loadGame, locateGame } from "../engines/game-module.js";
import { type Past, pastSince } from "../engines/past.js";
import { recordCommits } from "../engines/records.js";
import { EngineChoices } from "../engines/resolve.js";
import type { Rig } from "../engines/rig.js";
import { fingerprintInline } from "../engines/spec.js";
import { scoped } from "../engines/stopping.js";
import { Corpus } from "../search/corpus.js";
import { readBaseline } from "./baseline.js";
import { Jobs } from "./jobs.js";
import { Journal } from "./journal.js";
import { readKnown } from "./known.js";
import type { Earlier } from "./leads.js";
import { dateOf, planDifference, planOf, seedsOf } from "./plan.js";
import { publish, removeReports, withFolder } from "./publish.js";
import { progressAtStart } from "./record.js";
import { type Regressions, readRegressions } from "./regressions.js";
import { readSearch } from "./saved-search.js";
import { seedSource } from "./sources.js";
import { type RunInput, Stages } from "./stages.js";

/** Cores that one job and its two engines use. */
const CORES_A_JOB = 2;
/** By default, a run has no more than one job for this many seeds. */
const SEEDS_A_JOB = 500;
const SEEDS_WITHOUT_THREADS = 50;
/** The generator is checked on this many seeds before a run starts. */
const SEEDS_TO_VET = 3;

/** The game comes with the result, for printing it. */
export type Ended = { result: Result; game: LoadedGame };

/** Compares the engines on generated cases, and writes the findings and the reports. */
export function runGame(options: RunOptions, earlier: Earlier = {}): Promise<Ended> {
  const folder = options.out === false ? undefined : (options.out ?? DEFAULTS.out);
  return withFolder(folder, async (lock) => {
    const module = await locateGame(options.game);
    const jobs = new Jobs(needsThreads(module, options) ? module : undefined);
    const performing = scoped(options.signal, async (signal) => {
      const loaded = await loadGame(options.game, module);
      return { game: loaded.game, journal: await perform(loaded, jobs, { ...options, signal, folder, earlier }, lock) };
    });
    const { game, journal } = await performing.finally(() => jobs.close());
    return { game, result: publish(game, journal, folder) };
  });
}

/** Threads share out many seeds, and outlive a user's function or pattern that never returns. A few seeds of the built-in game need neither. */
function needsThreads(module: GameModule | undefined, { seeds, jobs, known, guided, corpus }: RunOptions): boolean {
  const isShort = seeds !== undefined && seedCount(seedsOf({ seeds, corpus })) <= SEEDS_WITHOUT_THREADS;
  return !isShort || (module?.given ?? jobs ?? known ?? guided ?? corpus) !== undefined;
}

type Scoped = RunOptions & { signal: AbortSignal; folder?: string; earlier: Earlier };

async function perform(loaded: Loaded, jobs: Jobs, options: Scoped, lock: () => void): Promise<Journal> {
  const { signal, folder, onProgress: tell = (): void => {} } = options;
  const choices = new EngineChoices(loaded, options);
  const unlessAborted = (error: unknown): undefined => {
    if (!signal.aborted) throw error;
  };
  const { rig, past, since } = (await buildEngines(choices, options).catch(unlessAborted)) ?? {};
  const records = rig?.engines.map(({ record }) => record) ?? choices.unbuilt();
  const plan = { ...(await planOf(loaded, records, options)), since };
  const progress = progressAtStart(plan, new Date().toISOString());
  if (!rig) {
    lock();
    const trouble = "the run was interrupted while its engines were built";
    // It stays in memory, so that the journal of an earlier run can still be resumed.
    return Journal.create(undefined, { ...progress, stop: "interrupted", trouble });
  }

  const shrinkMs = values.read("shrinkTime", options.shrinkTime, values.duration);
  const seeds = seedCount(plan.seeds, plan.shard);
  const usualJobs = loaded.module ? Math.floor(Math.min(availableParallelism() / CORES_A_JOB, seeds / SEEDS_A_JOB)) : 1;
  const count = values.read("jobs", options.jobs, values.wholeNumber(1, 256)) ?? Math.max(1, usualJobs);
  jobs.setUp(rig, { options: plan.generatorChoice, shrinkMs }, count);

  // All input is read before the folder of an earlier run is touched.
  const vetted = [];
  // The built-in generator has tests of its own, and a short run would spend a third of its time on this.
  const isBuiltIn = loaded.module !== undefined && loaded.module.given === undefined;
  for (const { recipe } of isBuiltIn ? [] : seedSource(plan)) if (vetted.push(recipe) === SEEDS_TO_VET) break;
  const vetting = jobs.at(0).ask("vet", vetted, { signal }).catch(unlessAborted);
  const [input, , hasEdges] = await Promise.all([readInput(loaded, options, plan), recordCommits(rig), vetting]);
  lock();
  const resumed = options.resume ? await reopen(folder, plan) : undefined;
  const search = resumed && (await readSearch(resumed))?.state;
  if (folder !== undefined) removeReports(folder);
  const journal = resumed ?? Journal.create(folder, progress);
  tell({ type: "started", plan });
  const excuses = { patterns: [], witnesses: [], since: past };
  await new Stages(
    { rig, choices, jobs, journal, excuses, kept: input.regressions.cases, signal, tell },
    { ...input, shrinkMs, hasEdges, search },
  ).perform();
  return journal;
}

/** The engines as they are now, and as they were at the ref of `--since`. */
async function buildEngines(
  choices: EngineChoices,
  options: Scoped,
): Promise<{ rig: Rig; past?: Past; since?: Since }> {
  const rig = await choices.rig();
  // Looking for a game object's files takes longer than a short run, so it is done only if they will be compared.
  if ((options.folder ?? options.known ?? options.baseline) !== undefined) await fingerprintInline(rig, options.game);
  if (options.since === undefined) return { rig };
  const [past, since] = await pastSince({ rig, choices }, options.since, options.repo);
  return { rig, past, since };
}

async function readInput(loaded: Loaded, options: Scoped, plan: Plan): Promise<RunInput> {
  const none = { source: [], cases: [], skipped: 0 };
  const regressions: Regressions =
    options.regressions === undefined ? none : await readRegressions(options.regressions, loaded);
  return {
    ...options,
    plan,
    suspects: options.suspects ?? (options.nightly ? true : undefined),
    timeMs: plan.timeMs,
    known: options.known === undefined ? [] : await readKnown(options.known, loaded.game, dateOf(options.nightly)),
    // Only the first shard runs them, so that a merge counts each once.
    regressions: plan.shard.index === 1 ? regressions : { ...none, digest: regressions.digest },
    corpus:
      options.corpus === undefined
        ? undefined
        : await Corpus.open(options.corpus, loaded.game, [options.folder, options.regressions]),
    baseline: options.baseline === undefined ? undefined : await readBaseline(options.baseline, plan.game),
    ...options.earlier,
  };
}

async function reopen(folder: string | undefined, plan: Plan): Promise<Journal> {
  if (folder === undefined) throw badInput("resume: needs the folder of the run, in out");
  const journal = await Journal.open(folder);
  const earlier = journal.record.progress.plan;
  const [was, is] = [earlier, plan].map(({ shard }) => `${shard.index}/${shard.count}`);
  const difference = planDifference(earlier, plan) ?? (was === is ? undefined : `shard: ${was} against ${is}`);
  if (difference)
    throw new RigError("mismatch", `--resume: ${join(folder, "run.json")} is of another run: ${difference}`);
  return journal;
}
