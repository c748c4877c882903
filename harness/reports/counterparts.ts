/** Which frame of a related case stands beside each frame of the case that breaks a relation. */
import { diffArrays } from "diff";
import type { Failure } from "../core/failure.js";
import { stepText } from "../core/step-text.js";

const DIFF_TIMEOUT_MS = 300;

type Pairs = [own: number, related: number][];

/** The pair that breaks the relation comes first. Where a frame is in two pairs, the earlier one counts. */
export function counterpartsOf({ case: { script }, index = script.length, related }: Failure): Pairs {
  if (!related) return [];
  const other = related.case.script;
  const fits = ([own, theirs]: Pairs[number]): boolean =>
    own >= 0 && own <= script.length && theirs >= 0 && theirs <= other.length;
  const given = related.pairs?.filter(fits) ?? [];
  if (given.length > 0) return given;
  const pairs =
    script.length === other.length ? script.map((_, i): Pairs[number] => [i + 1, i + 1]) : byStep(script, other);
  pairs.unshift([0, 0]);
  // Most relations hold the two ends against each other.
  const atIndex = index === script.length ? undefined : pairs.find(([own]) => own === index);
  return [atIndex ?? [index, other.length], ...pairs];
}

function byStep(script: unknown[], other: unknown[]): Pairs {
  const pairs: Pairs = [];
  let [own, theirs] = [0, 0];
  const changes = diffArrays(script.map(stepText), other.map(stepText), { timeout: DIFF_TIMEOUT_MS }) ?? [];
  for (const { added, removed, value } of changes)
    for (const _ of value) {
      if (!added) own++;
      if (!removed) theirs++;
      if (!added && !removed) pairs.push([own, theirs]);
    }
  return pairs;
}
