/** A game's `known` rules: differences that are meant, told by the user's own code. */
import { type AnyCase, textAt } from "../core/case.js";
import { type Failure, failingStep } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { inHook } from "../core/hooks.js";
import { inputsOnly, revivedCase, writtenCase } from "../core/written.js";

/** The reasons of the rules that cover a failure. `original` is the case that it was found in, if steps were dropped since. */
export function rulesCovering(
  { known = [] }: LoadedGame,
  failure: Failure,
  original: AnyCase = failure.case,
): string[] {
  // A crash, a hang or a broken oracle is never meant.
  if (known.length === 0 || failure.verdict !== "diverge") return [];
  // A relation's related case is an original of its own.
  const judged = failure.case.origin?.source === original.origin?.source ? original : failure.case;
  // A rule gets a copy, since one that sorts a list would change the finding.
  const text = JSON.stringify([judged, failure.case].map((one) => writtenCase(inputsOnly(one))));
  return known.flatMap(({ reason, when }) =>
    inHook(`known rule "${reason}"`, judged.origin, () => {
      const [{ setup, script }, own]: AnyCase[] = JSON.parse(text).map(revivedCase);
      // A rule for one engine's refusal must not cover a difference between the others.
      const answers = failure.answers.map((one, i) => (failure.silent?.includes(i) ? "" : textAt(one, failure.index)));
      const earlier = own.script.slice(0, Math.max(0, (failure.index ?? 0) - 1));
      const covers: unknown = when({ setup, script, step: failingStep({ ...failure, case: own }), earlier, answers });
      // An empty list or a promise would count as true.
      if (covers && covers !== true) throw new TypeError('"when" must return true or false, and must not be async');
      return covers ? [reason] : [];
    }),
  );
}
