/** One night: a run, a shard or a merge, with the flags that a night needs filled in from its project and its state. */

import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { badInput } from "../core/errors.js";
import type { LoadedGame } from "../core/game.js";
import { DEFAULTS, type RunOptions } from "../core/options.js";
import type { Result } from "../core/result.js";
import { type Shard, seedCount } from "../core/seeds.js";
import * as values from "../core/values.js";
import { loadGame } from "../engines/game-module.js";
import { EngineChoices } from "../engines/resolve.js";
import { buildIfStale } from "../engines/stale.js";
import { writing } from "../files/json.js";
import { lockFolder } from "../files/lock.js";
import { gameFileHere } from "../files/project.js";
import { mergeShards } from "../run/merge.js";
import { seedsOf } from "../run/plan.js";
import { runGame } from "../run/run.js";
import { SEARCH_FILE } from "../search/state.js";
import { Nights } from "./state.js";

const CORPUS = "corpus";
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

type Ended = { result: Result; game: LoadedGame };

export async function runNight(given: NightOptions): Promise<Ended> {
  const options = { ...given, game: given.game ?? gameOfProject(given) };
  const loaded = await loadGame(options.game);
  const { name } = loaded.game;
  const own = options.game === undefined ? "" : `-${name.replace(/[^\w.-]+/g, "-")}`;
  const { out = join(DEFAULTS.out, `nightly${own}`), shard, resume } = options;
  const open = (): Promise<Nights> => Nights.open(out, name);
  const before = await open();
  const date =
    options.date ?? (resume ? before.tries.findLast(({ counts }) => !counts)?.date : undefined) ?? values.today();
  for (const built of new EngineChoices(loaded, options).builtInPlace()) await buildIfStale(built, options);
  before.prepare();
  if (shard) return runSeeds(before, date, options);

  const unlock = lockFolder(out);
  try {
    const ended = await (options.merge ? merge : runSeeds)(before, date, options);
    (await open()).prune(date);
    return ended;
  } finally {
    unlock();
  }
}

/** Without this, a night in the user's project would test the built-in game, and be green. */
function gameOfProject({ a, b, plant }: NightOptions): string | undefined {
  return (a ?? b ?? plant) === undefined ? gameFileHere() : undefined;
}

async function runSeeds(nights: Nights, date: string, options: NightOptions): Promise<Ended> {
  const { shard, resume, time, known, regressions } = options;
  const out = nights.folderOf(date, shard);
  const ifThere = (path: string): string | undefined => (existsSync(path) ? path : undefined);
  const corpus = corpusIn(out, options);
  const seeds = seedCount(seedsOf({ ...options, nightly: date, corpus, regressions: undefined }), shard);
  // The merge holds the shards against the earlier nights.
  const earlier = shard ? undefined : await nights.earlier(date, resume ? [out] : []);
  if (!resume) nights.makeRoom(out);
  if (!shard) nights.markLatest(date);
  // Each night has a copy, so that a second try at it starts from the same cases.
  const source = nights.tries.findLast((one) => one.counts && one.date < date && existsSync(join(one.folder, CORPUS)));
  if (source && !resume && options.corpus === undefined)
    writing(out, () => cpSync(join(source.folder, CORPUS), join(out, CORPUS), { recursive: true }));
  return runGame(
    {
      ...options,
      nightly: date,
      keepGoing: true,
      canary: true,
      minSeeds: options.minSeeds ?? (time && Math.min(LEAST.seeds, Math.ceil(seeds * LEAST.share))) ?? undefined,
      known: known ?? ifThere(DEFAULTS.known),
      regressions: regressions === false ? undefined : (regressions ?? ifThere(DEFAULTS.regressions)),
      corpus,
      out,
    } as RunOptions,
    earlier,
  );
}

async function merge(nights: Nights, date: string, options: NightOptions): Promise<Ended> {
  const shards = nights.shardsOf(date).map(({ folder }) => folder);
  const out = nights.folderOf(date);
  const earlier = await nights.earlier(date, shards);
  nights.makeRoom(out);
  nights.markLatest(date);
  if (shards.length === 0)
    throw badInput(`${nights.folder}: has no shard of the night of ${date}; run each with --shard, or give --date`);
  const corpus = existsSync(join(shards[0], SEARCH_FILE)) ? corpusIn(out, options) : undefined;
  return mergeShards({ ...options, shards, out, nightly: date, corpus }, earlier);
}

function corpusIn(night: string, { corpus }: NightOptions): string | undefined {
  return corpus === false ? undefined : (corpus ?? join(night, CORPUS));
}
