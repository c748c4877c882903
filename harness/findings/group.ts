import type { Cause } from "./cause.js";
import { bySize } from "./shrink.js";

/** What a trait counts for when many causes need it only to set something off, or to make it show. */
const COMMON_WEIGHT = 0.3;
/** Fewer findings may share a trait by chance. */
const FEWEST_TO_SPLIT = 4;

export interface Groupable {
  name: string;
  cause: Cause;
  size: number[];
  known?: string;
}

export interface Cluster<T> {
  /** The simplest first. */
  members: T[];
  /** The leader's verdict and symptom, with the traits that all the members need. */
  cause: Cause;
}

/** The result depends on the set of findings alone, so merged shards group as one run would. */
export function groupFindings<T extends Groupable>(
  findings: readonly T[],
  commonTraits: readonly string[] = [],
): Cluster<T>[] {
  const simplestFirst = findings.toSorted(
    (x, y) => x.cause.traits.length - y.cause.traits.length || bySize(x.size, y.size) || (x.name < y.name ? -1 : 1),
  );
  const byTraits = ({ known, cause }: T): boolean => !known && cause.verdict === "diverge" && cause.traits.length > 0;
  // A new finding never disappears into a known group.
  const named = partition(
    simplestFirst.filter((finding) => !byTraits(finding)),
    ({ known, cause }) => JSON.stringify(known ?? [cause.verdict, cause.symptom]),
  );
  const groups = [...named, ...cover(simplestFirst.filter(byTraits), commonTraits).flatMap(splitBySymptom)];
  return groups
    .map((members) => ({ members, cause: { ...members[0].cause, traits: sharedTraits(members) } }))
    .sort(
      (x, y) =>
        Number(Boolean(x.members[0].known)) - Number(Boolean(y.members[0].known)) ||
        y.members.length - x.members.length,
    );
}

/**
 * Every shrunk case of one bug holds what that bug needs, and something incidental besides. So the set of traits that
 * explains the most is taken as one cause, and the same is done with the findings that are left.
 */
function cover<T extends Groupable>(findings: T[], commonTraits: readonly string[]): T[][] {
  const groups: T[][] = [];
  for (let left = findings; left.length > 0; ) {
    const kinds = partition(left, ({ cause }) => cause.traits.join());
    const having = (traits: string[]): T[][] =>
      kinds.filter(([{ cause }]) => traits.every((trait) => cause.traits.includes(trait)));
    const cores = partition(
      kinds.flatMap(([first], i) => kinds.slice(i).map(([second]) => sharedTraits([first, second]))),
      String,
    ).map(([core]) => core);
    const worth = cores.map((core) => {
      const weight = core.reduce((sum, trait) => sum + (commonTraits.includes(trait) ? COMMON_WEIGHT : 1), 0);
      // The root, so that a long list of traits does not outweigh a shorter one that explains many more.
      return Math.sqrt(weight) * having(core).reduce((sum, { length }) => sum + length, 0);
    });
    const taken = new Set(having(cores[worth.reduce((best, value, i) => (value > worth[best] ? i : best), 0)]).flat());
    groups.push(left.filter((finding) => taken.has(finding)));
    left = left.filter((finding) => !taken.has(finding));
  }
  return groups;
}

/** Findings that both show elsewhere and all need something more than the rest have a cause of their own. */
function splitBySymptom<T extends Groupable>(group: T[]): T[][] {
  const shared = sharedTraits(group).length;
  const apart = partition(group, ({ cause }) => cause.symptom).filter(
    (part) => part.length >= FEWEST_TO_SPLIT && sharedTraits(part).length > shared,
  );
  const rest = group.filter((finding) => !apart.some(([{ cause }]) => cause.symptom === finding.cause.symptom));
  return rest.length > 0 ? [rest, ...apart] : apart;
}

function sharedTraits(findings: readonly Groupable[]): string[] {
  return findings[0].cause.traits.filter((trait) => findings.every(({ cause }) => cause.traits.includes(trait)));
}

function partition<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const parts = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!parts.get(key)?.push(item)) parts.set(key, [item]);
  }
  return [...parts.values()];
}
