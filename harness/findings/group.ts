import type { Cause } from "../core/failure.js";
import { listed } from "../core/words.js";
import { causeKey } from "./cause.js";
import { bySize } from "./size.js";

/** A case whose shrink ran out of time can have dozens of traits. */
const MOST_NAMED = 8;

export interface Groupable {
  name: string;
  cause: Cause;
  size: number[];
  known?: string;
}

/** Returns one list for each bug, the simplest finding first. It depends on the set of findings alone, so merged shards group as one run would. */
export function groupFindings<T extends Groupable>(findings: readonly T[]): T[][] {
  const groups = new Map<string, T[]>();
  for (const finding of findings.toSorted((x, y) => bySize(x.size, y.size) || (x.name < y.name ? -1 : 1))) {
    const key = groupKey(finding);
    if (!groups.get(key)?.push(finding)) groups.set(key, [finding]);
  }
  return [...groups.values()];
}

/** All that one entry excuses is one group, and a new finding never disappears into it. */
export function groupKey({ cause, known }: Pick<Groupable, "cause" | "known">): string {
  return known === undefined ? causeKey(cause) : `known ${known}`;
}

export function titleOf({ verdict, symptom, traits }: Cause): string {
  const differ = `the engines differ in ${symptom.replace(/: (.*)/, " ($1)")}`;
  // The symptom of a crash or a hang is a sentence already.
  const what = /\b(exited|killed|answered|gave|wrote|threw|ended)\b/.test(symptom) ? symptom : differ;
  const starts: Record<Cause["verdict"], string> = {
    diverge: `T${differ.slice(1)}`,
    crash: symptom,
    hang: symptom,
    flaky: `Only in some runs, ${what}`,
    "leaked state": `Only after other cases, ${what}`,
    "invalid case": `Every engine refuses a generated setup (${symptom})`,
    "broken invariant": `The engines agree, but break the invariant ${symptom}`,
    "broken relation": `The engines agree, but break the relation ${symptom}`,
    regressed: `The engines agree, but differ from the kept output in ${symptom}`,
  };
  const named =
    traits.length > MOST_NAMED ? [...traits.slice(0, MOST_NAMED), `${traits.length - MOST_NAMED} more`] : traits;
  return traits.length > 0 ? `${starts[verdict]}; it takes ${listed(named)}` : starts[verdict];
}
