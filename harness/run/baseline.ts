import { join } from "node:path";
import { type Failure, restored } from "../core/failure.js";
import type { BaselineRecord, OldGroup } from "../core/result.js";
import { sameCause, sameSymptom } from "../core/sameness.js";
import { readChecked } from "../files/json.js";
import { causeId } from "../findings/cause.js";
import { compare } from "../findings/compare.js";
import type { Judged } from "../findings/known.js";
import { callOf, type Run } from "./context.js";
import { recordExamined } from "./intake.js";
import { storedCase } from "./sources.js";

/** The trend shows this many earlier runs. */
const MOST_RUNS = 30;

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
  now: OldGroup["now"];
}

export async function readBaseline(folder: string, game: string): Promise<Baseline> {
  const file = join(folder, "result.json");
  const { plan, groups, compared, startedAt, history = [] } = await readChecked(file, (schemas) => schemas.resultFile);
  const date = startedAt?.slice(0, 10) ?? "";
  const last = { date, compared, groups: groups.filter(({ known }) => known === undefined).length };
  const old = groups.map(({ title, cause, id = causeId(cause), since = date || undefined }) => ({
    id,
    title,
    cause,
    since,
  }));
  const trouble = plan.game === game ? undefined : `it is a run of ${plan.game}, not of ${game}`;
  const leaders = groups.map(({ cause: { verdict, symptom }, exhibit }) => {
    // Earlier releases did not mark a flaky case in the case itself.
    if (verdict === "flaky") exhibit.case.origin = { ...exhibit.case.origin, flaky: true };
    return restored({ ...exhibit, verdict, symptom, message: "" });
  });
  return {
    leaders,
    record: { groups: old, engines: plan.engines, history: [...history, last].slice(-MOST_RUNS), trouble },
  };
}

/** Replays the baseline's leading cases, notes what each does now, and returns those that still fail. */
export async function replayBaseline(run: Run, { record, leaders }: Baseline): Promise<Carried[]> {
  if (record.trouble) return [];
  const replayed = await Promise.all(record.groups.map(({ id }, i) => recheck(run, `baseline-${id}`, leaders[i])));
  const groups = record.groups.map((group, i) => ({ ...group, now: replayed[i]?.now ?? ("fixed" as const) }));
  run.journal.write({ type: "noted", facts: { baseline: { ...record, groups } } });
  return replayed.flatMap((carried) => carried ?? []);
}

async function recheck(run: Run, name: string, was: Failure): Promise<Carried | undefined> {
  const { rig, jobs } = run;
  const failures = await jobs.ask("replay", storedCase(name, was.case), callOf(run));
  if (failures.length === 0) return undefined;
  // An earlier release may have worded the symptom otherwise, so it is also read again from the stored answers.
  const filed = [was, ...(was.answers.length === rig.engines.length ? compare(rig, was.case, was.answers) : [])];
  const same = failures.find((found) => filed.some(({ symptom }) => sameSymptom({ symptom }, found)));
  const judged = await jobs.ask("examine", { seen: same ?? failures[0] }, callOf(run));
  return { name, judged, now: { cause: judged.cause, same: same !== undefined } };
}

/** A case that still fails is a finding of this run too, unless a seed has found the same bug. Otherwise it would be forgotten. */
export function carryOver(run: Run, carried: readonly Carried[]): void {
  for (const { name, judged } of carried) {
    const findings = [...run.journal.record.findings.values()];
    const isFound = findings.some(
      ({ settled, cause, known }) => settled && known === judged.known && sameCause(judged.cause, cause, "excuse"),
    );
    if (!isFound) recordExamined(run, { name, seed: null, seen: judged.failure, judged });
  }
}
