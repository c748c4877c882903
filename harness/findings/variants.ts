/**
 * Joins groups that are likely one bug into one entry for the reader. It is a guess, so it only orders the reports: a
 * variant keeps its own id and cause, and is filed, excused and followed from night to night on its own.
 */
import { sumOf } from "../core/figures.js";
import type { Group } from "../core/result.js";

/** A shared branch must have at least this share of each group's best score. */
const LEAST_SHARE = 0.75;

/** The first group of an entry leads it, and each variant is held against that one. */
export function joinVariants(groups: readonly Group[]): Group[] {
  const entries: Group[][] = [];
  for (const group of groups) {
    const links = entries.map(([leader]) => (mayBeOne(leader, group) ? sharedSuspicion(leader, group) : 0));
    const best = Math.max(...links);
    if (best >= LEAST_SHARE) entries[links.indexOf(best)].push(group);
    else entries.push([group]);
  }
  return entries.map((entry) => {
    const [leader, ...variants] = entry.map(({ branches: _, ...group }) => group);
    if (variants.length === 0) return leader;
    return {
      ...leader,
      members: entry.flatMap(({ members }) => members),
      count: sumOf(entry, ({ count }) => count),
      variants,
    };
  });
}

/** Each entry and then its variants, each with only its own findings. */
export function withoutJoins<G extends Pick<Group, "members">>(entries: readonly (G & { variants?: G[] })[]): G[] {
  return entries.flatMap((entry) => {
    const { variants = [] } = entry;
    const others = new Set(variants.flatMap(({ members }) => members));
    return [{ ...entry, members: entry.members.filter((name) => !others.has(name)) }, ...variants];
  });
}

/** A new bug must never stand inside an old one. */
function mayBeOne(leader: Group, other: Group): boolean {
  const standingOf = ({ known, baseline, age, moved, cause, leader: { atBaseline } }: Group): string =>
    JSON.stringify([known, baseline, age, moved, cause.verdict, atBaseline]);
  if (leader.known !== undefined || standingOf(leader) !== standingOf(other)) return false;
  // Without traits, a case shrinks no further than its own symptom, so a best branch of its own is likely its own bug.
  if (!leader.cause.core && hasOwnBest(leader, other) && hasOwnBest(other, leader)) return false;
  return !leader.blame || !other.blame || leader.blame.engine === other.blame.engine;
}

function bestOf({ branches = [] }: Group): number {
  return Math.max(...branches.flat().map(([, score]) => score));
}

/** Whether one of a group's most suspect branches is none that the other suspects. */
function hasOwnBest(group: Group, other: Group): boolean {
  const isOthers = (branch: number, side: number): unknown => other.branches?.[side]?.some(([one]) => one === branch);
  return (group.branches ?? []).some((own, side) =>
    own.some(([branch, score]) => score === bestOf(group) && !isOthers(branch, side)),
  );
}

/** How suspect the branch that both suspect most is, from 0 to 1. */
function sharedSuspicion(first: Group, second: Group): number {
  const [firstBest, secondBest] = [first, second].map(bestOf);
  const shares = (first.branches ?? []).flatMap((own, side) => {
    const others = new Map(second.branches?.[side]);
    return own.map(([branch, score]) => Math.min(score / firstBest, (others.get(branch) ?? 0) / secondBest) || 0);
  });
  return Math.max(0, ...shares);
}
