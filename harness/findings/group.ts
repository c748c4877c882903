import type { Cause, Signs } from "../core/failure.js";
import type { Finding } from "../core/result.js";
import { causeKey, sameCause } from "../core/sameness.js";
import { listed } from "../core/words.js";
import { placesIn } from "./signs.js";
import { bySize } from "./size.js";

/** A title names at most this many traits. A case that is only partly shrunk can have dozens. */
const MOST_NAMED = 8;
const MOST_WITNESSES = 8;

export interface Groupable {
  name: string;
  cause: Cause;
  size: number[];
  signs?: Signs;
  known?: string;
  atBaseline?: Finding["atBaseline"];
}

/** Returns one list for each bug, its leader first. It depends on the set of findings alone, so merged shards group as one run would. */
export function groupFindings<T extends Groupable>(findings: readonly T[]): T[][] {
  const alike = new Map<string, T[]>();
  for (const finding of findings.toSorted((x, y) => bySize(x.size, y.size) || (x.name < y.name ? -1 : 1))) {
    const key = groupKey(finding) + standingOf(finding);
    if (!alike.get(key)?.push(finding)) alike.set(key, [finding]);
  }
  const needs = ([{ cause }]: T[]): number[] => [cause.core?.length ?? 0, cause.traits.length];
  const groups: T[][] = [];
  const open: T[][] = [];
  // The causes that need least come first, and lead. Another joins the leader that needs most of what it does.
  for (const members of [...alike.values()].sort((x, y) => bySize(needs(x), needs(y)))) {
    const [{ cause, known }] = members;
    const mayJoin = known === undefined && cause.core !== undefined;
    const takesIn = ([leader]: T[]): boolean =>
      standingOf(leader) === standingOf(members[0]) && sameCause(leader.cause, cause, "group");
    const group = mayJoin ? open.findLast(takesIn) : undefined;
    if (group) for (const member of members) group.push(member);
    else groups.push(members);
    if (mayJoin && !group) open.push(members);
  }
  return groups;
}

/** A finding that the baseline did not have never disappears into a group that it had. */
function standingOf({ atBaseline, known }: Groupable): string {
  return known === undefined ? (atBaseline ?? "") : "";
}

/** Findings with one key are in one group, unless a baseline tells them apart. All that one entry excuses is one group, and a new finding never disappears into it. */
export function groupKey({ cause, known }: Pick<Groupable, "cause" | "known">): string {
  return known === undefined ? causeKey(cause) : `known ${known}`;
}

/** A group's findings by the witness that stands for them: one for each of its first few causes and places of an error. */
export function byWitness<T extends Groupable>(members: readonly T[]): T[][] {
  const keys = members.map(({ cause, signs }) => causeKey(cause) + placesIn(signs));
  return [...new Set(keys)].slice(0, MOST_WITNESSES).map((key) => members.filter((_, i) => keys[i] === key));
}

export function titleOf({ verdict, symptom: whole, traits, was }: Cause): string {
  // "Alone" would read as if that engine had done what the symptom says.
  const [, symptom = whole, odd] = /^(.*) \(([^()]+) alone\)$/s.exec(whole) ?? [];
  const differ = `the engines differ in ${symptom.replace(/: (.*)/, " ($1)")}`;
  // The symptom of a crash or a hang is a sentence already.
  const sentence = /\b(exited|killed|answered|gave|wrote|threw|ended)\b/.test(symptom) ? symptom : differ;
  const what = was
    ? titleOf({ verdict: was, symptom, traits: [] }).replace(/^./, (first) => first.toLowerCase())
    : sentence;
  const starts: Record<Cause["verdict"], string> = {
    diverge: `T${differ.slice(1)}`,
    crash: symptom,
    hang: symptom,
    flaky: `Only in some runs, ${what}`,
    "leaked state": `Only after other cases, ${what}`,
    "invalid case": `Every engine refuses a generated setup (${symptom})`,
    "broken invariant": `The invariant ${symptom} is broken`,
    "broken relation": `The relation ${symptom} is broken`,
    regressed: `The engines differ from the kept output in ${symptom}`,
  };
  const named =
    traits.length > MOST_NAMED ? [...traits.slice(0, MOST_NAMED), `${traits.length - MOST_NAMED} more`] : traits;
  const parts = [starts[verdict], odd && `${odd} is the odd one out`, traits.length > 0 && `it takes ${listed(named)}`];
  return parts.filter(Boolean).join("; ");
}
