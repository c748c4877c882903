import { isDeepStrictEqual } from "node:util";
import { badInput, RigError } from "../core/errors.js";
import type { LoadedGame } from "../core/game.js";
import { DEFAULTS, type MergeOptions } from "../core/options.js";
import type { Result } from "../core/result.js";
import { optionsOf } from "../engines/flags.js";
import { type Loaded, loadGame } from "../engines/game-module.js";
import { EngineChoices } from "../engines/resolve.js";
import { lockFolder } from "../files/lock.js";
import { abortable } from "./abort.js";
import { type Baseline, carryOver, readBaseline, replayBaseline, unlessEnginesFail } from "./baseline.js";
import { conclude } from "./conclude.js";
import { blameChanges } from "./explain.js";
import { Jobs } from "./jobs.js";
import { Journal } from "./journal.js";
import { dateOf } from "./plan.js";
import { removeReports, voidReports, writeReports } from "./publish.js";
import { checkApart, checkShards, mergedProgress } from "./shards.js";
import { Triage } from "./triage.js";

/** Makes one result and one set of reports from all the shards of a run. */
export async function mergeShards(options: MergeOptions): Promise<{ result: Result; game: LoadedGame }> {
  const { shards: folders, out = DEFAULTS.out, signal, onProgress } = options;
  checkApart(folders, out);
  let unlock: (() => void) | undefined;
  try {
    if (folders.length === 0) throw badInput("shards: at least one folder is needed");
    const loaded = await loadGame(options.game);
    const { game } = loaded;
    const shards = await Promise.all(folders.map(Journal.open));
    const played = shards[0].progress.plan.game;
    if (played !== game.name)
      throw badInput(`${folders[0]}: is a run of ${played}, not of ${game.name}; name its module with --game`);
    checkShards(shards, dateOf(options.nightly));
    const baseline = options.baseline === undefined ? undefined : await readBaseline(options.baseline, game.name);

    unlock = lockFolder(out);
    removeReports(out);
    const progress = mergedProgress(shards, options.minSeeds);
    // Until every finding is in, the folder must not pass for a finished run.
    const journal = Journal.create(out, { ...progress, stop: "running" });
    for (const shard of shards) {
      signal?.throwIfAborted();
      for (const finding of shard.findings.values()) journal.adopt(finding, shard);
      onProgress?.({ type: "step", text: `${shard.folder}: ${shard.findings.size} findings` });
    }
    if (baseline) await unlessEnginesFail(baseline, () => holdAgainst(baseline, loaded, journal, options));
    journal.progress.stop = progress.stop;
    journal.save();
    const result = conclude(journal, baseline);
    writeReports(game, result, journal, out);
    return { result, game };
  } catch (error) {
    unlock?.();
    unlock = undefined;
    voidReports(out);
    throw error;
  } finally {
    unlock?.();
  }
}

/** Replays the baseline's cases on the engines that the shards ran. */
async function holdAgainst(
  baseline: Baseline,
  loaded: Loaded,
  journal: Journal,
  { a, b, c, signal }: MergeOptions,
): Promise<void> {
  const { plan, excuses = [] } = journal.progress;
  const stored = optionsOf(plan.replayFlags);
  const choices = new EngineChoices(loaded, { ...stored, a: a ?? stored.a, b: b ?? stored.b, c: c ?? stored.c });
  const rig = await choices.rig();
  const [ran, here] = [Object.values(plan.engines), rig.engines.map(({ record }) => record)].map((records) =>
    records.map(({ fingerprint }) => fingerprint),
  );
  if (!isDeepStrictEqual(ran, here))
    throw new RigError("mismatch", "the engines here are not those that the shards ran");
  const jobs = new Jobs(loaded.module);
  try {
    jobs.open(rig, { plan: { ...plan, tallyEvery: 0 }, shrinkMs: DEFAULTS.shrinkTime }, 1);
    await abortable(signal, async () => {
      await jobs.prepare((job) => job.excuse(excuses));
      await replayBaseline(baseline, jobs);
      carryOver(baseline, journal, new Triage(journal, jobs, { all: false, tell() {} }));
      await blameChanges({ rig, choices, jobs }, journal, baseline);
    });
  } finally {
    await jobs.close();
  }
}
