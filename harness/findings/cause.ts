import type { Game } from "../game.js";
import { framesOf, type Verdict } from "./compare.js";
import type { Failing } from "./confirm.js";

/** What a shrunk finding needs in order to fail. */
export interface Cause {
  verdict: Verdict;
  symptom: string;
  traits: string[];
}

/** The share of traits that two divergences must have in common to count as one cause. */
const LIKENESS = 0.5;

export function causeOf(game: Game, { case: shrunk, failure }: Failing): Cause {
  const { verdict, symptom } = failure;
  // An oracle names its own cause, and a flaky or leaking case shrinks too loosely for its traits to mean much.
  const telling = verdict === "diverge" || verdict === "crash" || verdict === "hang";
  const traits = telling ? (game.traits?.({ case: shrunk, frames: framesOf(failure) }) ?? []) : [];
  return { verdict, symptom, traits: [...new Set(traits)].sort() };
}

/** Strict: the finding shows as the witness does, and needs all that the witness needs. */
export function explains(witness: Cause, found: Cause): boolean {
  return (
    witness.verdict === found.verdict &&
    witness.symptom === found.symptom &&
    witness.traits.every((trait) => found.traits.includes(trait))
  );
}

/** From 0, another cause, to 1. Looser than `explains`, because one bug shows in several ways. */
export function likeness(leader: Cause, found: Cause): number {
  if (leader.verdict !== found.verdict) return 0;
  if (leader.traits.length === 0 || leader.verdict !== "diverge") return leader.symptom === found.symptom ? 1 : 0;
  const [mine, theirs] = [leader, found].map(({ symptom, traits }) => [`shows in ${symptom}`, ...traits]);
  const shared = mine.filter((trait) => theirs.includes(trait)).length;
  const share = shared / (mine.length + theirs.length - shared);
  return explains(leader, found) || share >= LIKENESS ? share : 0;
}

export function titleOf({ verdict, symptom, traits }: Cause): string {
  return `${verdict}: ${symptom}${traits.length > 0 ? ` (${traits.join(", ")})` : ""}`;
}
