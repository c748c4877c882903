import { join } from "node:path";
import { SIDES } from "../core/case.js";
import { RigError } from "../core/errors.js";
import type { Cause, Failure } from "../core/failure.js";
import type { CommitRange, EngineRecord, Night, Plan } from "../core/result.js";
import { readChecked } from "../files/json.js";
import { causeId, vouchesFor } from "../findings/cause.js";
import type { Judged } from "../findings/excuse.js";
import type { Jobs } from "./jobs.js";
import type { Journal } from "./journal.js";
import type { Triage } from "./triage.js";

const MOST_NIGHTS = 30;

interface OldGroup {
  id: string;
  title: string;
  cause: Cause;
  since?: string;
  failure: Failure;
  /** What its case does on tonight's engines: it passes, or fails, perhaps in another way. Absent until it is replayed. */
  tonight?: "fixed" | (Judged & { same: boolean });
}

/** An earlier night, to hold tonight's groups against. */
export interface Baseline {
  groups: OldGroup[];
  engines: Record<string, EngineRecord>;
  /** It ends with that night. */
  history: Night[];
  /** Why its cases could not be replayed. */
  trouble?: string;
}

export async function readBaseline(folder: string, game: string): Promise<Baseline> {
  const file = join(folder, "result.json");
  const { plan, groups, compared, startedAt, history = [] } = await readChecked(file, (schemas) => schemas.resultFile);
  const date = startedAt?.slice(0, 10) ?? "";
  const night = { date, compared, groups: groups.filter(({ known }) => known === undefined).length };
  // Its cases would mean nothing to tonight's engines.
  const trouble = plan.game === game ? undefined : `it is a run of ${plan.game}, not of ${game}`;
  return {
    groups: groups.map(({ id, title, cause, since, exhibit }) => ({
      id: id ?? causeId(cause),
      title,
      cause,
      since: since ?? (date || undefined),
      failure: { ...exhibit, verdict: cause.verdict, symptom: cause.symptom, message: "" },
    })),
    engines: plan.engines,
    history: [...history, night].slice(-MOST_NIGHTS),
    trouble,
  };
}

export async function replayBaseline(baseline: Baseline, jobs: Jobs): Promise<void> {
  if (baseline.trouble) return;
  await Promise.all(
    baseline.groups.map(async (group) => {
      group.tonight = (await jobs.whenFree((job) => job.recheck(group.failure))) ?? "fixed";
    }),
  );
}

/** A case that still fails is a finding tonight too, unless a seed has found the same bug. Otherwise it would be forgotten. */
export function carryOver({ groups }: Baseline, journal: Journal, triage: Triage): void {
  for (const { id, tonight } of groups) {
    if (tonight === undefined || tonight === "fixed") continue;
    const found = [...journal.findings.values()].some(
      ({ settled, cause }) => settled && vouchesFor(tonight.cause, cause),
    );
    if (!found) triage.addJudged(`baseline-${id}`, tonight);
  }
}

/** The group of the baseline whose case, on tonight's engines, is the same bug as one of these causes. */
export function oldGroupOf({ groups }: Baseline, causes: readonly Cause[]): OldGroup | undefined {
  return groups.find(
    ({ tonight }) =>
      typeof tonight === "object" && tonight.same && causes.some((cause) => vouchesFor(tonight.cause, cause)),
  );
}

export function commitsSince(baseline: Baseline, plan: Plan): CommitRange[] {
  return SIDES.flatMap((side) => {
    const [good, bad] = [baseline.engines[side]?.commit, plan.engines[side]?.commit];
    return good && bad && good !== bad ? [{ engine: plan.engines[side].name, side, good, bad }] : [];
  });
}

/** Runs something that needs the engines. If they cannot be had, the baseline says so and proves nothing. */
export async function unlessEnginesFail(baseline: Baseline, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof RigError) || error.code === "write") throw error;
    baseline.trouble = error.message;
    for (const group of baseline.groups) group.tonight = undefined;
  }
}
