/** What a night takes from the nights before it. */

import { cpSync, existsSync } from "node:fs";
import { basename, join } from "node:path";
import { isTrouble } from "../core/errors.js";
import type { EarlierRun, Night } from "../core/result.js";
import { writing } from "../files/json.js";
import { type Baseline, readBaseline } from "../run/baseline.js";
import type { Failed } from "../run/failed.js";
import type { Earlier } from "../run/leads.js";
import type { Lead } from "../run/retry.js";
import { CORPUS, type Nights } from "./state.js";
import type { Try } from "./try.js";

/** The `own` folders are a part of tonight's try: its shards, or itself if it is resumed. */
export async function earlierThan(nights: Nights, date: string, own: readonly string[]): Promise<Earlier> {
  const damaged = [...nights.damaged];
  const counted = nights.tries.filter((one) => one.counts && one.date < date);
  let baseline: Baseline | undefined;
  while (!baseline && counted.length > 0) {
    const { folder } = counted.at(-1) as Try;
    baseline = await readBaseline(folder, nights.game).catch((error) => {
      if (!isTrouble(error)) throw error;
      damaged.push({ folder, why: error.message });
      return void counted.pop();
    });
  }
  const last = counted.at(-1)?.date;
  const others = nights.kept(date).filter((one) => one.date <= date && !own.includes(one.folder));
  const between = others.filter((one) => one.date > (last ?? "") && one.date < date);
  const night: Night = {
    date,
    triedAt: new Date().toISOString(),
    baseline: last,
    unproved: [...new Map(between.map((one) => [one.date, unprovedRun(one)])).values()],
    // Once a later night has counted, the loss has been told.
    damaged: damaged.flatMap(({ folder, why }) => (basename(folder).slice(0, date.length) < (last ?? "") ? [] : why)),
    taken: nights.tries.flatMap((one) => (one.date <= date ? one.id : [])),
  };
  // A green night has judged the cases of the nights before it. A red one may have passed them over.
  const lastGreen = counted.findLast(({ journal }) => !journal.record.isRed)?.date ?? "";
  // A night that read the regression cases has judged them all. An older copy may expect what its file no longer does.
  const lastRead = counted.findLast(({ journal }) => journal.record.progress.plan.regressionsFolder)?.date ?? "";
  const leads = others.flatMap((one) => {
    const open = one.leads.map((lead) => ({ ...lead, isOpen: true }));
    if (!one.counts || one.date === date) return open;
    const isUnjudged = one.date >= lastGreen && one !== counted.at(-1);
    const stored = isUnjudged ? open : one.leads.filter(({ known }) => known === undefined);
    return one.date < lastRead ? stored.map(withoutKeptOutput) : stored;
  });
  return { baseline, leads, night };
}

function withoutKeptOutput(lead: Lead): Lead {
  const cases = (): Failed[] =>
    [...lead.cases()].map((one) => ({
      ...one,
      wasKept: one.case.expect !== undefined,
      case: { ...one.case, expect: undefined },
    }));
  return { ...lead, cases };
}

/** Each night has a copy, so that a second try at it starts from the same cases. */
export function copyCorpus(nights: Nights, date: string, target: string): void {
  const source = nights.tries.findLast((one) => one.counts && one.date < date && existsSync(join(one.folder, CORPUS)));
  if (source) writing(target, () => cpSync(join(source.folder, CORPUS), target, { recursive: true }));
}

function unprovedRun({ date, journal, groups }: Try): EarlierRun {
  return { date, compared: journal.record.progress.compared, groups, unproved: true };
}
