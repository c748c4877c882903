import { resolve } from "node:path";
import { UserError } from "../core/errors.js";
import { sumTallies } from "../measure/tally.js";
import { Journal } from "./journal.js";
import { planDifference } from "./plan.js";
import { STOPS } from "./result.js";
import { WHOLE } from "./seeds.js";

/** One journal from all the shards of a run. */
export function mergeShards(shards: Journal[], folder: string): Journal {
  checkShards(shards, folder);
  const all = shards.map(({ progress }) => progress);
  const canaries = all.flatMap(({ canary }) => canary ?? []);
  const merged = Journal.create(folder, {
    ...all[0],
    plan: { ...all[0].plan, shard: WHOLE },
    compared: all.reduce((sum, { compared }) => sum + compared, 0),
    regressions: all.reduce((sum, { regressions }) => sum + regressions, 0),
    seconds: Math.max(...all.map(({ seconds }) => seconds)),
    stop: STOPS[Math.min(...all.map(({ stop }) => STOPS.indexOf(stop)))],
    canary: canaries.find(({ reported }) => !reported) ?? canaries[0],
    reach: sumTallies(all.map(({ reach }) => reach)),
  });
  for (const shard of shards) for (const finding of shard.findings.values()) merged.adopt(finding, shard);
  return merged;
}

function checkShards(shards: Journal[], out: string): void {
  const [first] = shards;
  const { count } = first.progress.plan.shard;
  const folders = new Map<number, string>();
  for (const { folder, progress } of shards) {
    const { plan, stop, known } = progress;
    const reasons = (entries: typeof known): string => JSON.stringify(entries.map(({ reason }) => reason));
    const difference =
      planDifference(first.progress.plan, plan) ??
      (plan.shard.count !== count ? `shard count: ${count} against ${plan.shard.count}` : undefined) ??
      (reasons(first.progress.known) !== reasons(known) ? "their known divergences differ" : undefined);
    if (stop === "running" || stop === "interrupted")
      throw new UserError(`${folder}: this shard did not finish; resume it first`);
    if (difference) throw new UserError(`${first.folder} and ${folder} are not shards of one run: ${difference}`);
    if (resolve(folder) === resolve(out))
      throw new UserError(`--out: ${out} is one of the shards; name another folder`);
    const twin = folders.get(plan.shard.index);
    if (twin !== undefined)
      throw new UserError(`shard ${plan.shard.index}/${count} is repeated: ${twin} and ${folder}`);
    folders.set(plan.shard.index, folder);
  }
  const missing = Array.from({ length: count }, (_, i) => i + 1).filter((index) => !folders.has(index));
  if (missing.length > 0)
    throw new UserError(`missing: shard ${missing.map((index) => `${index}/${count}`).join(", ")}`);
}
