import { sameSymptom } from "../core/failure.js";
import { sumOf } from "../core/figures.js";
import type { Finding, Group, Progress, Result, Unexamined } from "../core/result.js";
import { count } from "../core/words.js";
import { causeId } from "../findings/cause.js";
import { groupFindings, groupKey, titleOf } from "../findings/group.js";
import { type Baseline, commitsSince, oldGroupOf } from "./baseline.js";
import type { Journal } from "./journal.js";

/** The groups of a journal's examined findings: those that are not known first, and among them the largest. */
export function groupsOf(journal: Journal, baseline?: Baseline): Group[] {
  const { plan, unlisted = [], startedAt } = journal.progress;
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
  const groups = groupFindings([...journal.findings.values()].filter(({ settled }) => settled)).map(
    (members): Group => {
      const [leader] = members;
      const { cause, known, name } = leader;
      const old =
        baseline && oldGroupOf(baseline, known === undefined ? [cause] : members.map((member) => member.cause));
      return {
        id: freeId(old?.id, causeId(cause)),
        title: titleOf(cause),
        cause,
        members: members.map((member) => member.name),
        count: members.length + sumOf([...new Set(members.map(groupKey))], (key) => counted.get(key) ?? 0),
        leader,
        exhibit: journal.failure(name),
        known,
        baseline: baseline && (old ? "old" : "new"),
        since: old ? old.since : startedAt?.slice(0, 10),
        commits: baseline && !old ? commitsSince(baseline, plan) : undefined,
        ...journal.diagnosis(name),
      };
    },
  );
  const rank = ({ known, baseline: age }: Group): number => (known !== undefined ? 2 : age === "old" ? 1 : 0);
  return groups.sort((x, y) => rank(x) - rank(y) || y.count - x.count);
}

function unexaminedOf(
  findings: readonly Finding[],
  { unlisted = [] }: Progress,
  groups: readonly Group[],
): Unexamined[] {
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

export function conclude(journal: Journal, baseline?: Baseline): Result {
  const { progress } = journal;
  const findings = [...journal.findings.values()].sort(
    (x, y) => (x.seed ?? -1) - (y.seed ?? -1) || (x.name < y.name ? -1 : 1),
  );
  const groups = groupsOf(journal, baseline);
  const isRed = [...findings, ...(progress.unlisted ?? [])].some(({ known }) => known === undefined);
  const trouble = troubleOf(progress, isRed);
  return {
    ...progress,
    findings,
    groups,
    unexamined: unexaminedOf(findings, progress, groups),
    gone: baseline?.groups
      .filter(({ tonight }) => tonight === "fixed")
      .map(({ id, title, cause }) => ({ id, title, cause })),
    baselineTrouble: baseline?.trouble,
    history: baseline?.history,
    exitCode: isRed ? 1 : trouble ? 2 : 0,
    trouble,
  };
}

/** Why a run with this progress proves nothing, if so. */
export function troubleOf(
  { trouble, canary, stop, compared, hollow = 0, discarded = 0, plan }: Progress,
  isRed: boolean,
): string | undefined {
  if (trouble) return trouble;
  if (canary?.reported === false) return `the canary (${canary.kind}) was not reported, so this run proves nothing`;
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
