/** What a run set out to do and how far it got, as labelled facts. */
import type { EngineRecord, Finding, Result, Stop } from "../core/result.js";
import { SEEDS_A_NIGHT, seedCount, seedsText } from "../core/seeds.js";
import { count, numberText, percent, shellWord } from "../core/words.js";

export const FIRST_SEED = "First diverging seed";

const STOP_TEXTS: Record<Stop, string> = {
  done: "after the last case",
  time: "when the time was up",
  finding: "at the first finding",
  failed: "when the rig could not go on",
  interrupted: "when it was interrupted",
  running: "when it was killed",
};

/** How many seeds the run was to compare. Nothing if only `--time` bounds it. */
function plannedSeeds({ plan: { seeds, shard } }: Result): number | undefined {
  return seedCount(seeds) === SEEDS_A_NIGHT ? undefined : seedCount(seeds, shard);
}

/** Such as "the time was up after 1 of 150 planned seeds (0.7%)", if the time cut the plan short. */
export function shortfallText(result: Result): string | undefined {
  const [{ stop, compared }, planned] = [result, plannedSeeds(result)];
  if (stop !== "time" || planned === undefined) return undefined;
  return compared < planned
    ? `the time was up after ${numberText(compared)} of ${count(planned, "planned seed")} (${percent(compared, planned)})`
    : "the time was up before the rest of the planned work, though every seed was compared";
}

function seedsFact(result: Result): string {
  const [{ seeds, shard }, planned] = [result.plan, plannedSeeds(result)];
  if (seeds.last === 0) return "none";
  const share = shard.count > 1 ? `, shard ${shard.index}/${shard.count}` : "";
  return planned === undefined
    ? `${numberText(result.compared)} compared, from ${seeds.first} on${share}`
    : `${numberText(result.compared)} of ${numberText(planned)} compared, from ${seedsText(seeds)}${share}`;
}

function timeText(ms: number): string {
  const units = { h: 3_600_000, m: 60_000, s: 1000 };
  const [unit, length] = Object.entries(units).find(([, one]) => ms % one === 0) ?? ["ms", 1];
  return `${ms / length}${unit}`;
}

function baselineFact({ baseline, night }: Result): string | undefined {
  if (!baseline) return night && "none";
  const run = baseline.date ? `the ${night ? "night" : "run"} of ${baseline.date}` : "an earlier run";
  return baseline.folder === undefined ? run : `${run}, in ${baseline.folder}`;
}

export function firstFinding({ findings }: Result): Finding | undefined {
  return findings.find(({ seed, known }) => seed !== null && known === undefined);
}

export function whatRan(result: Result): [label: string, text: string][] {
  const { plan, startedAt, stop, canary } = result;
  const { game, generator, options, engines, generatorFlags = [], relationsEvery, minSeeds, timeMs } = plan;
  const settings = [
    `size ${options.size}`,
    plan.hasRelations !== false && (relationsEvery > 0 ? `relations on 1 seed in ${relationsEvery}` : "no relations"),
    minSeeds && `at least ${count(minSeeds, "seed")}`,
    timeMs && `--time ${timeText(timeMs)}`,
    generatorFlags.map(shellWord).join(" "),
  ];
  const facts: [string, string | undefined][] = [
    ["Night", result.night?.date],
    ["Started", startedAt && `${startedAt.slice(0, 16).replace("T", " ")} UTC`],
    ["Game", `${game}, generator ${generator}`],
    ["Seeds", seedsFact(result)],
    ["Edge cases", result.edges === undefined ? undefined : `${numberText(result.edges)} compared`],
    ["Edited cases", result.search && `${numberText(result.search.edits)} compared`],
    ["Options", settings.filter(Boolean).join(", ")],
    ["Baseline", baselineFact(result)],
    ["Since", plan.since && `${plan.since.ref}, commit ${plan.since.commit.slice(0, 10)}`],
    ["Known divergences", plan.knownFile && `--known ${shellWord(plan.knownFile)}`],
    ["Stopped", STOP_TEXTS[stop]],
    ["Canary", canary ? `${canary.reported ? "reported" : "not reported"} (${canary.kind})` : "not run"],
    [FIRST_SEED, firstFinding(result)?.name],
    ...Object.values(engines).map((record): [string, string] => [record.name, engineText(record)]),
  ];
  return facts.flatMap(([label, text]) => (text === undefined ? [] : [[label, text]]));
}

export function commitText({ commit, dirty }: EngineRecord): string | undefined {
  return commit && `commit ${commit.slice(0, 10)}${dirty ? " with uncommitted changes" : ""}`;
}

function engineText(record: EngineRecord): string {
  const { command, fingerprint, plants } = record;
  const planted = plants.length > 0 && `planted: ${plants.join(", ")}`;
  return [fingerprint ? `${command} (${fingerprint})` : command, commitText(record), planted]
    .filter(Boolean)
    .join(", ");
}
