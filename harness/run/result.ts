/** A run's result. It depends on the record and on the findings' files alone, for a run, a resumed run and a merge alike. */

import { SIDES } from "../core/case.js";
import { type Cause, type Failure, stored } from "../core/failure.js";
import { sumOf } from "../core/figures.js";
import {
  AGES,
  type BaselineRecord,
  type Dated,
  type Diagnosis,
  datedOf,
  dayOf,
  type Finding,
  type Group,
  inRunOrder,
  type OldGroup,
  type Plan,
  type Result,
  type Unexamined,
} from "../core/result.js";
import { sameCause, sameSymptom } from "../core/sameness.js";
import { examplesOf } from "../core/substance.js";
import { portable } from "../files/project.js";
import { hasMoved } from "../findings/age.js";
import { causeId } from "../findings/cause.js";
import { groupFindings, groupKey, titleOf } from "../findings/group.js";
import { joinVariants } from "../findings/variants.js";
import type { Listed, RunRecord } from "./record.js";
import { exitCodeOf, troubleOf } from "./standing.js";

/** What the journal has written for each listed finding. */
export interface Evidence {
  readonly folder: string | undefined;
  casePaths(name: string): Pick<Finding, "case" | "original">;
  /** The finding's smallest failure so far. */
  failure(name: string): Failure;
  diagnosis(name: string): Diagnosis | undefined;
}

export function resultOf(record: RunRecord, evidence: Evidence): Result {
  const { baseline, substance, ...progress } = record.progress;
  const findings = [...record.findings.values()]
    .map((finding) => ({ ...finding, ...evidence.casePaths(finding.name) }))
    .sort((x, y) => inRunOrder(x, y) || (x.name < y.name ? -1 : 1));
  const groups = groupsOf(record, evidence);
  const generated = progress.compared + (progress.edges ?? 0);
  return {
    ...progress,
    folder: portable(evidence.folder),
    cases: generated + progress.regressions + (progress.search?.edits ?? 0) + (progress.corpus?.replayed ?? 0),
    examples: substance && examplesOf(substance, generated || (progress.corpus?.replayed ?? 0)),
    listed: findings.length,
    findings,
    groups: inOrder(joinVariants(groups)),
    unexamined: unexaminedOf(findings, progress, groups),
    gone: baseline?.groups
      .filter(
        (old) =>
          old.now === "fixed" &&
          !groups.some(({ id, cause }) => id === old.id || sameCause(old.cause, cause, "baseline")),
      )
      .map(({ id, title, cause, since, unmended }) => ({ id, title, cause, since, unmended })),
    baseline: baseline && { folder: baseline.folder, date: baseline.history.at(-1)?.date },
    baselineTrouble: baseline?.trouble,
    history: progress.night ? [...(baseline?.history ?? []), ...progress.night.unproved] : baseline?.history,
    exitCode: exitCodeOf(record),
    trouble: troubleOf(record),
  };
}

/** The groups of the examined findings: those that are not known first, and among them the largest. */
export function groupsOf(record: RunRecord, evidence: Evidence): Group[] {
  const { plan, unlisted = [], baseline } = record.progress;
  const counted = new Map<string, number>();
  for (const entry of unlisted)
    if (entry.settled) counted.set(groupKey(entry), (counted.get(groupKey(entry)) ?? 0) + entry.count);
  const ids = new Set<string>();
  // One old group may have become two, and a known group may have the cause of another.
  const freeId = (...wanted: (string | undefined)[]): string => {
    let id = wanted.find((one) => one !== undefined && !ids.has(one));
    for (let n = ids.size; id === undefined || ids.has(id); n++) id = `${wanted.at(-1)}${n}`;
    ids.add(id);
    return id;
  };
  const oldOf = (members: Listed[]): OldGroup | undefined => {
    const [{ cause, known, atBaseline }] = members;
    if (!baseline || (known === undefined && atBaseline !== "old")) return undefined;
    return oldGroupsOf(baseline, known === undefined ? [cause] : members.map((member) => member.cause))[0];
  };
  const grouped = groupFindings([...record.findings.values()].filter(({ settled }) => settled));
  // The old groups take their ids first, and the counted findings of their causes.
  const groups = grouped
    .sort((x, y) => Number(!oldOf(x)) - Number(!oldOf(y)))
    .map((members): Group => {
      const [leader] = members;
      const { cause, known, name } = leader;
      const old = oldOf(members);
      const newest = AGES.flatMap((age) => members.find((member) => member.age === age) ?? []).at(0);
      const dated = newest && datedOf(newest);
      const keys = [...new Set(members.map(groupKey))];
      const uncounted = sumOf(keys, (key) => counted.get(key) ?? 0);
      for (const key of keys) counted.delete(key);
      return {
        id: freeId(old?.id, causeId(cause)),
        title: titleOf(cause),
        cause,
        members: members.map((member) => member.name),
        count: members.length + uncounted,
        leader: { ...leader, ...evidence.casePaths(name) },
        exhibit: stored(evidence.failure(name)),
        known,
        baseline: baseline && (old ? "old" : "new"),
        since: old ? old.since : dayOf(record.progress),
        commits: known === undefined && dated?.age !== "old" ? commitsOf(plan, baseline, dated) : undefined,
        ...dated,
        ...withBlameByAge(evidence.diagnosis(name), known === undefined ? dated : undefined, old),
      };
    });
  return inOrder(groups);
}

function inOrder(groups: Group[]): Group[] {
  const rank = ({ known, baseline: age }: Group): number => (known !== undefined ? 2 : age === "old" ? 1 : 0);
  return groups.sort((x, y) => rank(x) - rank(y) || y.count - x.count);
}

function unexaminedOf(findings: Finding[], { unlisted = [] }: Pick<Result, "unlisted">, groups: Group[]): Unexamined[] {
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

/** The groups of the baseline that have one of these causes, on this run's engines if their cases still fail. */
export function oldGroupsOf(
  { groups }: BaselineRecord,
  causes: readonly Cause[],
  purpose: "group" | "baseline" = "baseline",
): OldGroup[] {
  return groups.filter(({ cause: then, now }) => {
    const failing = typeof now === "object" && "cause" in now ? now : undefined;
    return failing?.same !== false && causes.some((cause) => sameCause(failing?.cause ?? then, cause, purpose));
  });
}

/** The commits that may have brought a group: those since the ref of `--since`, or else since the baseline. */
function commitsOf({ engines, since }: Plan, baseline: BaselineRecord | undefined, dated?: Dated): Group["commits"] {
  if (!since && !baseline) return undefined;
  return SIDES.flatMap((side) => {
    const { name, commit: bad } = engines[side] ?? {};
    const good = since
      ? hasMoved(dated) && dated?.moved?.includes(name) && since.commit
      : baseline?.engines[side]?.commit;
    return good && bad && good !== bad ? [{ engine: name, side, good, bad }] : [];
  });
}

/** If nothing else says which engine is wrong, the one that has left an agreement is: tonight, or when the group was new. */
function withBlameByAge(
  diagnosis: Diagnosis | undefined,
  dated?: Dated,
  old?: OldGroup,
): Partial<Diagnosis> | undefined {
  const [engine, ...others] = dated?.age === "new" ? (dated.moved ?? []) : [];
  const evidence = `its answer has changed since ${dated?.past}, where the engines agreed`;
  const blame = engine !== undefined && others.length === 0 ? { engine, evidence } : dated && old?.blame;
  if (diagnosis?.blame || !blame) return diagnosis;
  return { ...diagnosis, blame, suspects: diagnosis?.suspects?.filter((suspect) => suspect.engine === blame.engine) };
}
