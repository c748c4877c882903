/** A run's result. It depends on the record and on the findings' files alone, for a run, a resumed run and a merge alike. */
import { SIDES } from "../core/case.js";
import { type Cause, type Failure, stored } from "../core/failure.js";
import { sumOf } from "../core/figures.js";
import type { BaselineRecord, Diagnosis, Finding, Group, OldGroup, Plan, Result, Unexamined } from "../core/result.js";
import { sameCause, sameSymptom } from "../core/sameness.js";
import { count } from "../core/words.js";
import { causeId } from "../findings/cause.js";
import { groupFindings, groupKey, titleOf } from "../findings/group.js";
import type { RunRecord } from "./record.js";

/** What the journal has written for each listed finding. */
export interface Evidence {
  casePaths(name: string): Pick<Finding, "case" | "original">;
  /** The finding's smallest failure so far. */
  failure(name: string): Failure;
  diagnosis(name: string): Diagnosis | undefined;
}

export function resultOf(record: RunRecord, evidence: Evidence): Result {
  const { baseline, ...progress } = record.progress;
  const findings = [...record.findings.values()]
    .map((finding) => ({ ...finding, ...evidence.casePaths(finding.name) }))
    .sort((x, y) => (x.seed ?? -1) - (y.seed ?? -1) || (x.name < y.name ? -1 : 1));
  const groups = groupsOf(record, evidence);
  const trouble = troubleOf(record);
  return {
    ...progress,
    listed: findings.length,
    findings,
    groups,
    unexamined: unexaminedOf(findings, progress, groups),
    gone: baseline?.groups.filter(({ now }) => now === "fixed").map(({ id, title, cause }) => ({ id, title, cause })),
    baselineTrouble: baseline?.trouble,
    history: baseline?.history,
    exitCode: hasOpenFinding(record) ? 1 : trouble ? 2 : 0,
    trouble,
  };
}

/** Whether any finding is not known. One that was not examined is not. */
function hasOpenFinding({ findings, progress }: RunRecord): boolean {
  return [...findings.values(), ...(progress.unlisted ?? [])].some(({ known }) => known === undefined);
}

/** The groups of the examined findings: those that are not known first, and among them the largest. */
export function groupsOf(record: RunRecord, evidence: Evidence): Group[] {
  const { plan, unlisted = [], startedAt, baseline } = record.progress;
  const counted = new Map<string, number>();
  for (const entry of unlisted)
    if (entry.settled) counted.set(groupKey(entry), (counted.get(groupKey(entry)) ?? 0) + entry.count);
  const ids = new Set<string>();
  // One old group may have become two, and a known group may have the cause of another.
  const freeId = (...wanted: (string | undefined)[]): string => {
    const id = wanted.find((one) => one !== undefined && !ids.has(one)) ?? `${wanted.at(-1)}${ids.size}`;
    ids.add(id);
    return id;
  };
  const groups = groupFindings([...record.findings.values()].filter(({ settled }) => settled)).map((members): Group => {
    const [leader] = members;
    const { cause, known, name } = leader;
    const old = baseline && oldGroupOf(baseline, known === undefined ? [cause] : members.map((member) => member.cause));
    return {
      id: freeId(old?.id, causeId(cause)),
      title: titleOf(cause),
      cause,
      members: members.map((member) => member.name),
      count: members.length + sumOf([...new Set(members.map(groupKey))], (key) => counted.get(key) ?? 0),
      leader: { ...leader, ...evidence.casePaths(name) },
      exhibit: stored(evidence.failure(name)),
      known,
      baseline: baseline && (old ? "old" : "new"),
      since: old ? old.since : startedAt?.slice(0, 10),
      commits: baseline && !old ? commitsSince(baseline, plan) : undefined,
      ...evidence.diagnosis(name),
    };
  });
  const rank = ({ known, baseline: age }: Group): number => (known !== undefined ? 2 : age === "old" ? 1 : 0);
  return groups.sort((x, y) => rank(x) - rank(y) || y.count - x.count);
}

function unexaminedOf(findings: Finding[], { unlisted = [] }: RunRecord["progress"], groups: Group[]): Unexamined[] {
  const heaps = new Map<string, Unexamined>();
  const heapOf = ({ verdict, symptom }: Finding["cause"]): Unexamined => {
    const heap = heaps.get(verdict + symptom) ?? { verdict, symptom, count: 0, members: [], resembles: [] };
    heaps.set(verdict + symptom, heap);
    return heap;
  };
  for (const { cause, name } of findings.filter(({ settled }) => !settled)) {
    heapOf(cause).members.push(name);
    heapOf(cause).count++;
  }
  for (const entry of unlisted) if (!entry.settled) heapOf(entry.cause).count += entry.count;
  const byName = new Map(findings.map((finding) => [finding.name, finding]));
  for (const { id, members } of groups) {
    const seenAs = members
      .flatMap((name) => byName.get(name) ?? [])
      .map(({ verdict, firstSeen = "" }) => ({ verdict, symptom: firstSeen }));
    for (const heap of heaps.values()) if (seenAs.some((seen) => sameSymptom(seen, heap))) heap.resembles.push(id);
  }
  return [...heaps.values()].sort((x, y) => y.count - x.count);
}

/** The group of the baseline whose case, on this run's engines, is the same bug as one of these causes. */
function oldGroupOf({ groups }: BaselineRecord, causes: readonly Cause[]): OldGroup | undefined {
  return groups.find(
    ({ now }) => typeof now === "object" && now.same && causes.some((cause) => sameCause(now.cause, cause, "excuse")),
  );
}

function commitsSince(baseline: BaselineRecord, plan: Plan): Group["commits"] {
  return SIDES.flatMap((side) => {
    const [good, bad] = [baseline.engines[side]?.commit, plan.engines[side]?.commit];
    return good && bad && good !== bad ? [{ engine: plan.engines[side].name, side, good, bad }] : [];
  });
}

/** Why the run proves nothing, if so. */
export function troubleOf(record: RunRecord): string | undefined {
  const { trouble, canary, stop, compared, hollow = 0, discarded = 0, plan, baseline } = record.progress;
  const isRed = hasOpenFinding(record);
  if (trouble) return trouble;
  if (canary?.reported === false) return `the canary (${canary.kind}) was not reported, so this run proves nothing`;
  if (baseline?.trouble && baseline.groups.length > 0)
    return "the baseline's cases were not replayed, so its bugs may still be there";
  if (stop === "interrupted" || stop === "running")
    return "the run was interrupted; add --resume to the same command to go on";
  if (stop === "finding" && isRed) return undefined;
  if (compared === 0) return "no case was compared";
  const substantial = compared - hollow - discarded;
  if (substantial === 0 && !isRed)
    return `nothing of substance was compared: every case was discarded or refused, threw at each step or printed nothing. "diffrig replay ${plan.seeds.first} --frames" shows one`;
  const { minSeeds = 0 } = plan;
  return substantial < minSeeds
    ? `only ${count(substantial, "seed")} of substance ${substantial === 1 ? "was" : "were"} compared, and --min-seeds is ${minSeeds}`
    : undefined;
}
