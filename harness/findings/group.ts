import { type Cause, likeness } from "./cause.js";
import { bySize } from "./shrink.js";

export interface Groupable {
  name: string;
  cause: Cause;
  size: number[];
  known?: string;
}

/**
 * Each group is led by its simplest finding; the others join the leader that they are most like. The result depends on
 * the set of findings alone, so merged shards group as one run would.
 */
export function groupFindings<T extends Groupable>(findings: readonly T[]): T[][] {
  const simplestFirst = findings.toSorted(
    (x, y) => x.cause.traits.length - y.cause.traits.length || bySize(x.size, y.size) || (x.name < y.name ? -1 : 1),
  );
  const groups: T[][] = [];
  for (const finding of simplestFirst) {
    // A new finding never disappears into a known group.
    const scores = groups.map(([leader]) =>
      leader.known || finding.known ? Number(leader.known === finding.known) : likeness(leader.cause, finding.cause),
    );
    const best = Math.max(0, ...scores);
    if (best > 0) groups[scores.indexOf(best)].push(finding);
    else groups.push([finding]);
  }
  return groups.sort((x, y) => Number(Boolean(x[0].known)) - Number(Boolean(y[0].known)) || y.length - x.length);
}
