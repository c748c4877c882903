import type { Game } from "../core/game.js";
import { framesOf, type Verdict } from "./compare.js";
import type { Failing } from "./confirm.js";

/** A case whose shrink ran out of time can have dozens of traits. */
const MOST_NAMED = 8;

/** What a shrunk finding needs in order to fail. */
export interface Cause {
  verdict: Verdict;
  symptom: string;
  traits: string[];
}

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

/** Whether two nights' groups have one cause. A night with more findings leaves fewer traits that all of them share. */
export function alike(first: Cause, second: Cause): boolean {
  if (first.verdict !== second.verdict) return false;
  const [fewer, more] = [first.traits, second.traits].sort((x, y) => x.length - y.length);
  if (first.verdict !== "diverge") return first.symptom === second.symptom;
  return fewer.length === 0
    ? more.length === 0 && first.symptom === second.symptom
    : fewer.every((trait) => more.includes(trait));
}

export function titleOf({ verdict, symptom, traits }: Cause): string {
  const more = traits.length > MOST_NAMED ? ` and ${traits.length - MOST_NAMED} more` : "";
  return `${verdict}: ${symptom}${traits.length > 0 ? ` (${traits.slice(0, MOST_NAMED).join(", ")}${more})` : ""}`;
}
