import { join } from "node:path";
import { type Failure, restored } from "../core/failure.js";
import type { BaselineRecord } from "../core/result.js";
import { sameCause } from "../core/sameness.js";
import { readChecked } from "../files/json.js";
import { causeId } from "../findings/cause.js";
import type { Judged } from "../findings/known.js";
import type { Run } from "./context.js";
import { recordExamined } from "./intake.js";
import { storedCase } from "./sources.js";

const MOST_EARLIER_RUNS = 30;

/** An earlier run, to hold this run's groups against. */
export interface Baseline {
  record: BaselineRecord;
  /** The leading failure of each of its groups. */
  leaders: Failure[];
}

/** A case of the baseline that still fails. */
export interface Carried {
  name: string;
  judged: Judged;
}

export async function readBaseline(folder: string, game: string): Promise<Baseline> {
  const file = join(folder, "result.json");
  const { plan, groups, compared, startedAt, history = [] } = await readChecked(file, (schemas) => schemas.resultFile);
  const date = startedAt?.slice(0, 10) ?? "";
  const last = { date, compared, groups: groups.filter(({ known }) => known === undefined).length };
  return {
    record: {
      groups: groups.map(({ id, title, cause, since }) => ({
        id: id ?? causeId(cause),
        title,
        cause,
        since: since ?? (date || undefined),
      })),
      engines: plan.engines,
      history: [...history, last].slice(-MOST_EARLIER_RUNS),
      trouble: plan.game === game ? undefined : `it is a run of ${plan.game}, not of ${game}`,
    },
    leaders: groups.map(({ cause: { verdict, symptom }, exhibit }) => {
      // Earlier releases did not mark a flaky case in the case itself.
      const own =
        verdict === "flaky" ? { ...exhibit.case, origin: { ...exhibit.case.origin, flaky: true } } : exhibit.case;
      return restored({ ...exhibit, case: own, verdict, symptom, message: "" });
    }),
  };
}

/** Replays the baseline's leading cases, notes what each does now, and returns those that still fail. */
export async function replayBaseline(
  { jobs, journal, signal }: Run,
  { record, leaders }: Baseline,
): Promise<Carried[]> {
  if (record.trouble) return [];
  const known = journal.record.progress.excuses ?? [];
  const replayed = await Promise.all(
    record.groups.map(async (group, i) => {
      const planned = storedCase(`baseline-${group.id}`, leaders[i].case);
      return {
        group,
        name: planned.name,
        judged: await jobs.ask("recheck", { planned, was: leaders[i], known }, { signal }),
      };
    }),
  );
  const groups = replayed.map(({ group, judged }) => ({
    ...group,
    now: judged ? { cause: judged.cause, same: judged.same } : ("fixed" as const),
  }));
  journal.write({ type: "noted", facts: { baseline: { ...record, groups } } });
  return replayed.flatMap(({ name, judged }) => (judged ? [{ name, judged }] : []));
}

/** A case that still fails is a finding of this run too, unless a seed has found the same bug. Otherwise it would be forgotten. */
export function carryOver(run: Run, carried: readonly Carried[]): void {
  for (const { name, judged } of carried) {
    const findings = [...run.journal.record.findings.values()];
    const isFound = findings.some(({ settled, cause }) => settled && sameCause(judged.cause, cause, "excuse"));
    if (!isFound) recordExamined(run, { name, seed: null }, judged.failure, judged);
  }
}
