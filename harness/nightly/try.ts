import { existsSync } from "node:fs";
import { join } from "node:path";
import { nightOf, type Shard } from "../core/seeds.js";
import type { Journal } from "../run/journal.js";
import { leadsOf } from "../run/leads.js";
import { REPORT_FILES } from "../run/publish.js";
import { groupsOf } from "../run/result.js";
import type { Lead } from "../run/retry.js";
import { counts } from "../run/standing.js";

/** One try at a night, or at a shard of one. */
export interface Try {
  folder: string;
  journal: Journal;
  date: string;
  triedAt: string;
  /** Tells it from every other try, wherever its folder is moved to. */
  id: string;
  /** Absent for a whole night. */
  shard?: Shard;
  /** It ran to its end, and could tell green from red. */
  counts: boolean;
  /** How many of its groups are not known. */
  groups: number;
  leads: Lead[];
}

/** Nothing, if it is a run of other seeds than a night's. */
export function tryOf(folder: string, journal: Journal, isShard: boolean): Try | undefined {
  const { record } = journal;
  const { plan, startedAt = "", night, compared } = record.progress;
  const date = nightOf(plan.seeds);
  if (date === undefined) return undefined;
  const triedAt = night?.triedAt ?? startedAt;
  return {
    folder,
    journal,
    date,
    triedAt,
    // A shard that has been resumed is another try.
    id: `${triedAt} ${plan.shard.index} ${compared}`,
    shard: isShard ? plan.shard : undefined,
    counts: !isShard && existsSync(join(folder, REPORT_FILES.json)) && counts(record),
    groups: groupsOf(record, journal).filter(({ known }) => known === undefined).length,
    leads: leadsOf(journal),
  };
}
