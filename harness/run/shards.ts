import { existsSync, realpathSync } from "node:fs";
import { sep } from "node:path";
import { RigError } from "../core/errors.js";
import { type Progress, STOPS } from "../core/result.js";
import { nightlySeeds, seedCount, WHOLE } from "../core/seeds.js";
import { addSubstance, noSubstance } from "../core/substance.js";
import { addCounts } from "../core/tally.js";
import { widest } from "../core/tolerance.js";
import type { Journal } from "./journal.js";
import { isOtherGame, planDifference } from "./plan.js";
import type { RunRecord } from "./record.js";
import { troubleOf } from "./standing.js";

const mismatch = (message: string): RigError => new RigError("mismatch", message);

/** Throws if writing to `out` would write into a shard, by whatever path or link. */
export function checkApart(folders: readonly string[], out: string): void {
  if (!existsSync(out)) return;
  const target = realpathSync(out) + sep;
  const shard = folders.find((folder) => existsSync(folder) && target.startsWith(realpathSync(folder) + sep));
  if (shard !== undefined)
    throw new RigError("taken", `--out: ${out} is one of the shards (${shard}); name another folder`);
}

/** Throws unless these are all the shards of one run, each finished. With a date, it must be that night's run. */
export function checkShards(shards: readonly Journal[], date?: string): void {
  const [first] = shards;
  const { count } = first.record.progress.plan.shard;
  const folders = new Map<number, string | undefined>();
  const knownOf = ({ known, knownDigest }: Progress): string =>
    JSON.stringify([knownDigest, known.map(({ reason }) => reason)]);
  for (const { folder, record } of shards) {
    const { progress } = record;
    const { plan, stop, compared } = progress;
    const difference =
      planDifference(first.record.progress.plan, plan) ??
      (isOtherGame(first.record.progress.plan, plan) ? "the game's files differ" : undefined) ??
      (plan.shard.count !== count ? `shard count: ${count} against ${plan.shard.count}` : undefined) ??
      (knownOf(first.record.progress) !== knownOf(progress) ? "their known divergences differ" : undefined);
    const cutShort = stop === "done" && compared < seedCount(plan.seeds, plan.shard);
    if (stop === "running" || stop === "interrupted" || cutShort)
      throw mismatch(`${folder}: this shard did not finish; resume it first`);
    if (date !== undefined && plan.seeds.first !== nightlySeeds(date, 1).first)
      throw mismatch(`${folder}: this shard is not of the night of ${date}: its first seed is ${plan.seeds.first}`);
    if (difference) throw mismatch(`${first.folder} and ${folder} are not shards of one run: ${difference}`);
    if (folders.has(plan.shard.index))
      throw mismatch(`shard ${plan.shard.index}/${count} is repeated: ${folders.get(plan.shard.index)} and ${folder}`);
    folders.set(plan.shard.index, folder);
  }
  const missing = Array.from({ length: count }, (_, i) => i + 1).filter((index) => !folders.has(index));
  if (missing.length > 0) throw mismatch(`missing: shard ${missing.map((index) => `${index}/${count}`).join(", ")}`);
  const casesOf = (shard?: Journal): string | undefined => shard?.record.progress.regressionsDigest;
  const ran = casesOf(shards.find(({ folder }) => folder === folders.get(1)));
  const other = shards.find((shard) => (casesOf(shard) ?? ran) !== ran);
  if (other)
    throw mismatch(`${other.folder}: only shard 1 runs the regression cases, and it was not given the same ones`);
}

/** The progress of the whole run. A shard that proves nothing makes the whole prove nothing. */
export function mergedProgress(shards: readonly RunRecord[], minSeeds?: number): Progress {
  const all = shards.map(({ progress }) => progress);
  const sum = (read: (progress: Progress) => number | undefined): number =>
    all.reduce((total, progress) => total + (read(progress) ?? 0), 0);
  const canaries = all.flatMap(({ canary }) => canary ?? []);
  const matched = all.flatMap(({ rulesMatched = [] }) => rulesMatched);
  const troubles = shards.flatMap((record) => {
    const { seeds, shard } = record.progress.plan;
    const trouble = seedCount(seeds, shard) === 0 && seedCount(seeds) > 0 ? undefined : troubleOf(record);
    return trouble ? [`in shard ${shard.index}/${shard.count}, ${trouble}`] : [];
  });
  return {
    ...all[0],
    plan: {
      ...all[0].plan,
      shard: WHOLE,
      minSeeds: minSeeds ?? (sum(({ plan }) => plan.minSeeds) || undefined),
      timeMs: Math.max(...all.map(({ plan }) => plan.timeMs ?? 0)) || undefined,
    },
    startedAt: all.map(({ startedAt }) => startedAt).sort()[0],
    compared: sum(({ compared }) => compared),
    edges: sum(({ edges }) => edges) || undefined,
    edgesDiscarded: sum(({ edgesDiscarded }) => edgesDiscarded) || undefined,
    hollow: sum(({ hollow }) => hollow),
    discarded: sum(({ discarded }) => discarded),
    substance: all.every(({ substance, compared }) => substance || compared === 0)
      ? all.flatMap(({ substance }) => substance ?? []).reduce(addSubstance, noSubstance())
      : undefined,
    largestGap: all.map(({ largestGap }) => largestGap).reduce(widest),
    rulesMatched: matched.length > 0 ? [...new Set(matched)].sort() : undefined,
    // Each shard replays the whole of its corpus.
    corpus: all.flatMap(({ corpus }) => corpus ?? []).sort((x, y) => y.replayed - x.replayed)[0],
    regressions: sum(({ regressions }) => regressions),
    regressionsSkipped: sum(({ regressionsSkipped }) => regressionsSkipped) || undefined,
    seconds: Math.max(...all.map(({ seconds }) => seconds)),
    stop: STOPS[Math.min(...all.map(({ stop }) => STOPS.indexOf(stop)))],
    trouble: troubles[0],
    baseline: undefined,
    canary: canaries.find(({ reported }) => !reported) ?? canaries[0],
    reach: all.reduce((sum, { reach }) => addCounts(sum, Object.entries(reach)), {}),
    unlisted: all.flatMap(({ unlisted = [] }) => unlisted),
  };
}
