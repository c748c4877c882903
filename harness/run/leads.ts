/** The findings of earlier nights other than the baseline. They are tried again, so that no re-run and no broken night loses a bug. */

import type { Cause, Failure } from "../core/failure.js";
import { sameCause } from "../core/sameness.js";
import { causeId } from "../findings/cause.js";
import { groupKey } from "../findings/group.js";
import { textOf } from "../findings/size.js";
import type { Carried } from "./baseline.js";
import { callOf, type Run } from "./context.js";
import { recordExamined } from "./intake.js";
import type { Journal } from "./journal.js";
import { storedCase } from "./sources.js";

/** This many findings of one sort are tried, since each may hold another bug. */
const LEADS_A_SORT = { examined: 2, unexamined: 10 };

export interface Lead {
  failure: Failure;
  cause: Cause;
}

/** A few of each sort of the run's open findings, each as it was shrunk and as it was first seen. */
export function leadsOf(journal: Journal): Lead[] {
  const taken = new Map<string, number>();
  return [...journal.record.findings.values()].flatMap((finding) => {
    const { name, known, settled, cause } = finding;
    const [sort, most] = [`${settled} ${groupKey(finding)}`, LEADS_A_SORT[settled ? "examined" : "unexamined"]];
    const number = (taken.get(sort) ?? 0) + 1;
    taken.set(sort, number);
    if (known !== undefined || number > most) return [];
    return [journal.failure(name), journal.firstSeen(name)].flatMap((failure) => (failure ? { failure, cause } : []));
  });
}

/** A lead that still fails is a finding of this run, unless one of its own or of the baseline has the same cause. */
export async function followLeads(run: Run, leads: readonly Lead[], carried: readonly Carried[]): Promise<void> {
  const { jobs, journal } = run;
  const isFound = (wanted: Cause): boolean =>
    [...journal.record.findings.values(), ...carried.map(({ judged }) => ({ ...judged, settled: true }))].some(
      ({ settled, known, cause }) => settled && known === undefined && sameCause(wanted, cause, "baseline"),
    );
  for (const { failure: was, cause } of new Map(leads.map((lead) => [textOf(lead.failure.case), lead])).values()) {
    if (isFound(cause)) continue;
    const [seen] = (await jobs.ask("replay", storedCase("earlier", was.case), callOf(run))).failures;
    // The game's cases may have changed their shape since.
    if (!seen || (seen.verdict === "invalid case" && was.verdict !== seen.verdict)) continue;
    const judged = await jobs.ask("examine", { seen }, callOf(run));
    if (judged.known === undefined && !isFound(judged.cause))
      recordExamined(run, { name: `earlier-${causeId(judged.cause)}`, seed: null, seen, judged });
  }
}
