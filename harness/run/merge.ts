import { existsSync } from "node:fs";
import { badInput, RigError } from "../core/errors.js";
import { DEFAULTS, type MergeOptions } from "../core/options.js";
import * as values from "../core/values.js";
import { sameEngine } from "../engines/fingerprint.js";
import { type Loaded, loadGame } from "../engines/game-module.js";
import { pastSince } from "../engines/past.js";
import { recordCommits } from "../engines/records.js";
import { EngineChoices } from "../engines/resolve.js";
import { fingerprintInline } from "../engines/spec.js";
import { scoped } from "../engines/stopping.js";
import { Corpus } from "../search/corpus.js";
import { carryOver, readBaseline, replayBaseline } from "./baseline.js";
import { ageAtBaseline } from "./baseline-ages.js";
import { diagnoseGroups } from "./diagnosis.js";
import { Jobs } from "./jobs.js";
import { Journal } from "./journal.js";
import { applyExcuses } from "./known.js";
import { type Earlier, followLeads } from "./leads.js";
import { dateOf } from "./plan.js";
import { publish, removeReports, withFolder } from "./publish.js";
import { readRegressions } from "./regressions.js";
import type { Ended } from "./run.js";
import { mergedSearch } from "./saved-search.js";
import { checkApart, checkShards, mergedProgress } from "./shards.js";

/** Makes one result and one set of reports from all the shards of a run. */
export async function mergeShards(options: MergeOptions, earlier: Earlier = {}): Promise<Ended> {
  const { shards: folders, out = DEFAULTS.out, signal, onProgress } = options;
  checkApart(folders, out);
  return withFolder(out, async (lock) => {
    if (folders.length === 0) throw badInput("shards: at least one folder is needed");
    const minSeeds = values.read("minSeeds", options.minSeeds, values.wholeNumber(0, 1e15));
    const loaded = await loadGame(options.game);
    const { game } = loaded;
    const shards = await Promise.all(folders.map(Journal.open));
    const played = shards[0].record.progress.plan.game;
    if (played !== game.name)
      throw badInput(`${folders[0]}: is a run of ${played}, not of ${game.name}; name its module with --game`);
    checkShards(shards, dateOf(options.nightly));
    const baseline =
      options.baseline === undefined ? earlier.baseline : await readBaseline(options.baseline, game.name);
    const { search, cases } = await mergedSearch(shards);
    if (options.corpus !== undefined && !search)
      throw badInput(`--corpus: ${folders[0]} kept no cases; run the shards with --guided or --corpus`);
    const corpus =
      options.corpus === undefined ? undefined : await Corpus.open(options.corpus, game, [out, ...folders]);

    signal?.throwIfAborted();
    lock();
    corpus?.add(cases);
    removeReports(out);
    const records = shards.map(({ record }) => record);
    const progress = { ...mergedProgress(records, minSeeds), search, night: earlier.night };
    if (progress.corpus) progress.corpus = { ...progress.corpus, size: corpus?.size };
    // Until the baseline's cases are in, the folder must not pass for a finished run.
    const journal = Journal.create(out, { ...progress, stop: "running" }, shards);
    for (const { folder, record } of shards)
      onProgress?.({ type: "step", text: `${folder}: ${record.findings.size} findings` });
    if (baseline || earlier.leads?.length) await holdAgainst({ ...earlier, baseline }, loaded, journal, options);
    signal?.throwIfAborted();
    journal.write({ type: "stopped", stop: progress.stop, seconds: progress.seconds });
    return { game, result: publish(game, journal, out) };
  });
}

/** Replays the earlier cases on the engines that the shards ran. If those cannot be had, the earlier runs prove nothing. */
async function holdAgainst(
  { baseline, leads = [] }: Earlier,
  loaded: Loaded,
  journal: Journal,
  options: MergeOptions,
): Promise<void> {
  const { plan } = journal.record.progress;
  const { a = plan.engineChoice.a, b = plan.engineChoice.b, c = plan.engineChoice.c } = options;
  const jobs = new Jobs(loaded.module);
  journal.write({ type: "noted", facts: { baseline: baseline?.record } });
  try {
    await scoped(options.signal, async (signal) => {
      const choices = new EngineChoices(loaded, { ...plan.engineChoice, a, b, c, signal });
      const rig = await choices.rig();
      await Promise.all([recordCommits(rig), fingerprintInline(rig, options.game)]);
      const ran = Object.values(plan.engines);
      if (
        ran.length !== rig.engines.length ||
        !rig.engines.every(({ record }, i) => sameEngine(record, ran[i], plan.engineChoice.build !== undefined))
      )
        throw new RigError("mismatch", "the engines here are not those that the shards ran");
      jobs.setUp(rig, { options: plan.generatorChoice });
      const [past] = plan.since ? await pastSince({ rig, choices }, plan.since.commit, plan.engineChoice.repo) : [];
      const excuses = { patterns: [], witnesses: [], since: past && { ...past, name: plan.since?.ref ?? past.name } };
      const folder = plan.regressionsFolder ?? "";
      const kept = existsSync(folder) ? (await readRegressions(folder, loaded)).cases : [];
      const run = { rig, choices, jobs, journal, excuses, kept, signal, tell(): void {} };
      await applyExcuses(run);
      const carried = baseline ? await replayBaseline(run, baseline) : [];
      await followLeads(run, { leads, baseline }, carried);
      if (baseline) await ageAtBaseline(run, baseline);
      carryOver(run, carried);
      await diagnoseGroups(run, false);
    });
  } catch (error) {
    if (!(error instanceof RigError) || error.code === "write" || !baseline || leads.length > 0) throw error;
    journal.write({ type: "noted", facts: { baseline: { ...baseline.record, trouble: error.message } } });
  } finally {
    await jobs.close();
  }
}
