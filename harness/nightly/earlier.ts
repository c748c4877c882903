/** What a night takes from the nights before it. */

import { cpSync, existsSync } from "node:fs";
import { basename, join } from "node:path";
import { isTrouble } from "../core/errors.js";
import type { Cause } from "../core/failure.js";
import type { EarlierRun, Night } from "../core/result.js";
import { sameCause } from "../core/sameness.js";
import { SEARCHED } from "../core/search.js";
import { writing } from "../files/json.js";
import { type Baseline, readBaseline } from "../run/baseline.js";
import type { Earlier } from "../run/run.js";
import { CORPUS, type Nights } from "./state.js";
import type { Try } from "./try.js";

export interface Tonight {
  date: string;
  /** The folders that are a part of this try: its shards, or itself if it is resumed. */
  own: readonly string[];
  /** The ids of groups whose stored cases no longer count. */
  forget?: readonly string[];
}

export async function earlierThan(nights: Nights, tonight: Tonight): Promise<Earlier> {
  const { date, own, forget = [] } = tonight;
  const damaged = [...nights.damaged];
  const counted = nights.tries.filter((one) => one.counts && one.date < date);
  let baseline: Baseline | undefined;
  while (!baseline && counted.length > 0) {
    const { folder } = counted.at(-1) as Try;
    baseline = await readBaseline(folder, nights.game, forget).catch((error) => {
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
    forgotten: causesOf(nights, forget),
  };
  const leads = others.flatMap((one) => one.leads.filter(({ cause }) => !isForgotten(nights, tonight, one, cause)));
  return { baseline, leads, night };
}

/** Each night has a copy, so that a second try at it starts from the same cases. */
export function copyCorpus(nights: Nights, tonight: Tonight, target: string): void {
  const source = nights.tries.findLast(
    (one) => one.counts && one.date < tonight.date && existsSync(join(one.folder, CORPUS)),
  );
  if (!source) return;
  const filter = (file: string): boolean => {
    const finding = source.journal.record.findings.get(SEARCHED.corpus + basename(file, ".json"));
    return !isForgotten(nights, tonight, source, finding?.cause);
  };
  writing(target, () => cpSync(join(source.folder, CORPUS), target, { recursive: true, filter }));
}

function unprovedRun({ date, journal, groups }: Try): EarlierRun {
  return { date, compared: journal.record.progress.compared, groups: groups.length, unproved: true };
}

function causesOf({ tries }: Nights, ids: readonly string[]): Cause[] {
  return tries.flatMap(({ groups }) => groups.flatMap(({ id, cause }) => (ids.includes(id) ? cause : [])));
}

/** Whether tonight, or a night that has taken that try up, was told to forget this cause. */
function isForgotten(nights: Nights, { forget = [] }: Tonight, one: Try, cause?: Cause): boolean {
  const since = nights.tries.flatMap(({ journal }) => {
    const { taken = [], forgotten = [] } = journal.record.progress.night ?? {};
    return taken.includes(one.id) ? forgotten : [];
  });
  return (
    cause !== undefined && [...since, ...causesOf(nights, forget)].some((other) => sameCause(other, cause, "baseline"))
  );
}
