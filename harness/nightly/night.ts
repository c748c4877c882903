/** One night: a run, a shard or a merge, with the flags that a night needs filled in from its project and its state. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { choiceOf, engineChoiceOf } from "../core/choices.js";
import { badInput } from "../core/errors.js";
import { DEFAULTS, type RunOptions } from "../core/options.js";
import { type Shard, seedCount } from "../core/seeds.js";
import * as values from "../core/values.js";
import { loadGame } from "../engines/game-module.js";
import { EngineChoices } from "../engines/resolve.js";
import { buildIfStale } from "../engines/stale.js";
import { lockFolder } from "../files/lock.js";
import { gameFileHere, portable } from "../files/project.js";
import { mergeShards } from "../run/merge.js";
import { seedsOf } from "../run/plan.js";
import { type Ended, runGame } from "../run/run.js";
import { checkShards } from "../run/shards.js";
import { SEARCH_FILE } from "../search/state.js";
import { copyCorpus, earlierThan } from "./earlier.js";
import { CORPUS, Nights } from "./state.js";
import type { Try } from "./try.js";

/** A night that ends by the clock must have compared this many seeds, or this share of those that it was given. */
const LEAST = { seeds: 100, share: 0.1 };

type Decided = "nightly" | "keepGoing" | "baseline" | "since" | "guided" | "out" | "corpus" | "regressions" | "shard";

export interface NightOptions extends Omit<RunOptions, Decided> {
  date?: string;
  /** The folder of the state. */
  out?: string;
  shard?: Shard;
  merge?: boolean;
  /** `false` for none. */
  corpus?: string | false;
  regressions?: string | false;
}

export async function runNight(given: NightOptions): Promise<Ended> {
  // Otherwise a night in the user's project would test the built-in game, and be green.
  const options = { ...given, game: given.game ?? gameFileHere() };
  const loaded = await loadGame(options.game);
  const { name } = loaded.game;
  const own = options.game === undefined ? "" : `-${name.replace(/[^\w.-]+/g, "-")}`;
  const { out = join(DEFAULTS.out, `nightly${own}`), shard, resume } = options;
  const nights = await Nights.open(out, name);
  const cutOff = nights.tries.findLast(
    ({ counts, folder, date }) => !counts && folder === nights.folderOf(date, shard),
  );
  const date = options.date ?? (resume ? cutOff?.date : undefined) ?? values.today();
  for (const built of new EngineChoices(loaded, options).builtInPlace()) await buildIfStale(built, options);
  nights.prepare();
  if (shard) return runSeeds(nights, date, options);

  const unlock = lockFolder(out);
  try {
    nights.markLatest(date);
    const ended = await (options.merge ? merge : runSeeds)(nights, date, options);
    (await nights.reopened()).prune(date);
    return ended;
  } finally {
    unlock();
  }
}

async function runSeeds(nights: Nights, date: string, options: NightOptions): Promise<Ended> {
  const { shard, resume, time, known, regressions } = options;
  const out = nights.folderOf(date, shard);
  const ifThere = (path: string): string | undefined => (existsSync(path) ? path : undefined);
  const filledIn: RunOptions = {
    ...options,
    nightly: date,
    keepGoing: true,
    canary: true,
    known: known ?? ifThere(DEFAULTS.known),
    regressions: regressions === false ? undefined : (regressions ?? ifThere(DEFAULTS.regressions)),
    corpus: corpusIn(out, options),
    out,
  };
  const least = Math.min(LEAST.seeds, Math.ceil(seedCount(seedsOf(filledIn), shard) * LEAST.share));
  if (time !== undefined) filledIn.minSeeds ??= least;
  if (!resume) nights.makeRoom(out);
  else if (!nights.tries.some(({ folder }) => folder === out)) throw badInput(`--resume: ${out} holds no night`);
  if (!resume && options.corpus === undefined) copyCorpus(nights, date, join(out, CORPUS));
  // The merge holds the shards against the earlier nights.
  return runGame(filledIn, shard ? undefined : await earlierThan(await nights.reopened(), date, [out]));
}

async function merge(nights: Nights, date: string, options: NightOptions): Promise<Ended> {
  const tries = nights.shardsOf(date);
  if (tries.length === 0)
    throw badInput(`${nights.folder}: has no shard of the night of ${date}; run each with --shard, or give --date`);
  checkShards(
    tries.map(({ journal }) => journal),
    date,
  );
  refuseOtherFlags(tries[0], options);
  const [shards, out] = [tries.map(({ folder }) => folder), nights.folderOf(date)];
  nights.makeRoom(out);
  const corpus = existsSync(join(shards[0], SEARCH_FILE)) ? corpusIn(out, options) : undefined;
  const earlier = await earlierThan(await nights.reopened(), date, shards);
  return mergeShards({ ...options, shards, out, nightly: date, corpus }, earlier);
}

/** A merge may be given the same flags as its shards. One that they lacked would do nothing, in silence. */
function refuseOtherFlags({ folder, journal }: Try, options: NightOptions): void {
  const { engineChoice, generatorChoice, knownFile, regressionsFolder, seeds } = journal.record.progress.plan;
  const { game, ...engines } = engineChoiceOf(options);
  const paths = { known: portable(options.known), regressions: portable(options.regressions || undefined) };
  const ran: Record<string, unknown> = {
    ...engineChoice,
    ...generatorChoice,
    seeds: seedCount(seeds),
    known: knownFile,
    regressions: regressionsFolder,
  };
  const [other] =
    Object.entries({
      ...engines,
      ...choiceOf(options),
      ...paths,
      seeds: options.seeds && seedCount(values.seedCountOrList(options.seeds)),
    }).find(([name, value]) => value !== undefined && !isDeepStrictEqual(value, ran[name])) ?? [];
  if (other)
    throw badInput(`${other}: ${folder} did not run with this option, and a merge runs no case; give it to the shards`);
}

function corpusIn(night: string, { corpus }: NightOptions): string | undefined {
  return corpus === false ? undefined : (corpus ?? join(night, CORPUS));
}
