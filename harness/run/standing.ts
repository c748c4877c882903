/** Whether a run is green, red, or proves nothing. */

import { isDeepStrictEqual } from "node:util";
import { seedCount } from "../core/seeds.js";
import { commandLine } from "../core/site.js";
import { emptinessOf } from "../core/substance.js";
import { count } from "../core/words.js";
import type { RunRecord } from "./record.js";

export const DISCARDED = "the game now discards its case";

/** Whether later nights can be held against this one. No later night can settle a discarded case or a damaged night, so each is told only once. */
export function counts(record: RunRecord): boolean {
  const { baseline, night } = record.progress;
  const groups = baseline?.groups.filter(({ now }) => !isDeepStrictEqual(now, { doubt: DISCARDED })) ?? [];
  const told = { baseline: baseline && { ...baseline, groups }, night: night && { ...night, damaged: [] } };
  return !troubleOf({ ...record, progress: { ...record.progress, ...told } });
}

export function exitCodeOf(record: RunRecord): 0 | 1 | 2 {
  if (hasOpenFinding(record) && !ageDoubtOf(record)) return 1;
  return troubleOf(record) ? 2 : 0;
}

/** Whether any finding is not known. One that was not examined is not. */
function hasOpenFinding({ findings, progress }: RunRecord): boolean {
  return [...findings.values(), ...(progress.unlisted ?? [])].some(({ known }) => known === undefined);
}

/** Under `--since`, a run is red only on evidence too. This says why there is none for any of its open findings. */
function ageDoubtOf({ findings, progress }: RunRecord): string | undefined {
  const open = [...findings.values()].filter(({ known }) => known === undefined);
  const { since } = progress.plan;
  if (!since || open.length === 0 || !open.every(({ age }) => age === "unproved")) return undefined;
  return `it is unproved whether ${open.length === 1 ? "the finding is" : "the findings are"} new since ${since.ref}: ${open[0].doubt}`;
}

/** Why the run proves nothing, if so. */
export function troubleOf(record: RunRecord): string | undefined {
  const { trouble, canary, stop, plan, baseline, substance, corpus, night } = record.progress;
  const isOnlyCorpus = corpus && seedCount(plan.seeds) === 0;
  const {
    compared,
    hollow = 0,
    discarded = 0,
  } = isOnlyCorpus ? { ...corpus, compared: corpus.replayed } : record.progress;
  const isRed = hasOpenFinding(record);
  if (trouble) return trouble;
  if (canary?.reported === false) return `the canary (${canary.kind}) was not reported, so this run proves nothing`;
  if (baseline?.trouble && baseline.groups.length > 0)
    return "the baseline's cases were not replayed, so its bugs may still be there";
  if (stop === "interrupted" || stop === "running")
    return "the run was interrupted; add --resume to the same command to go on";
  const doubted = baseline?.groups.flatMap(({ title, now }) =>
    typeof now === "object" && "doubt" in now
      ? [`it is unproved whether a bug of the baseline is fixed, as ${now.doubt}: ${title}`]
      : [],
  );
  const doubt = ageDoubtOf(record) ?? doubted?.[0];
  if (doubt) return doubt;
  if (night?.damaged.length && !isRed) return "an earlier night is damaged, so its bugs may still be there";
  if (stop === "finding" && isRed) return undefined;
  if (compared === 0) return `no case was compared${isOnlyCorpus ? ", as the corpus is empty" : ""}`;
  const substantial = compared - hollow - discarded;
  const emptiness =
    (substance && emptinessOf(substance)) ??
    (substantial === 0 && "every case was discarded, refused or crashed, or differed from its start");
  if (emptiness && !isRed) {
    const flags = [...plan.replayFlags, ...(plan.generatorFlags ?? [])];
    const replay = commandLine(plan.site, "replay", `${plan.seeds.first}`, "--frames", ...flags);
    return `nothing of substance was compared: ${emptiness}${isOnlyCorpus ? "" : `. "${replay}" shows a case`}`;
  }
  const { minSeeds = 0 } = plan;
  const seeds = isOnlyCorpus ? 0 : substantial;
  return seeds < minSeeds
    ? `only ${count(seeds, "seed")} of substance ${seeds === 1 ? "was" : "were"} compared, and --min-seeds is ${minSeeds}`
    : undefined;
}
