/** A game's `known` rules: differences that are meant, told by the user's own code. */

import { type AnyCase, textAt } from "../core/case.js";
import { copyOfCase } from "../core/copies.js";
import { type Failure, failingStep } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { inHook } from "../core/hooks.js";
import { inputsOnly } from "../core/written.js";

/** The reasons of the rules that cover a failure. `original` is the case that it was found in, if steps were dropped since. */
export function rulesCovering(
  { known = [] }: LoadedGame,
  failure: Failure,
  original: AnyCase = failure.case,
): string[] {
  // A crash, a hang or a broken oracle is never meant.
  if (known.length === 0 || failure.verdict !== "diverge") return [];
  const holds = ({ reason, when }: (typeof known)[number], answers: string[]): boolean =>
    inHook(`known rule "${reason}"`, original.origin, () => {
      const [{ setup, script }, own] = [original, failure.case].map((one) => copyOfCase(inputsOnly(one)));
      const earlier = own.script.slice(0, Math.max(0, (failure.index ?? 0) - 1));
      const step = failingStep({ ...failure, case: own });
      const covers: unknown = when({ setup, script, step, earlier, answers: [...answers] });
      // An empty list or a promise would count as true.
      if (covers && covers !== true) throw new TypeError('"when" must return true or false, and must not be async');
      return covers === true;
    });
  const covering = differencesIn(failure).map((views) =>
    known.filter((rule) => views.every((answers) => holds(rule, answers))),
  );
  if (covering.some(({ length }) => length === 0)) return [];
  return known.filter((rule) => covering.flat().includes(rule)).map(({ reason }) => reason);
}

/**
 * A rule for one engine must not cover a difference between the others. So each two answers that differ need a rule of
 * their own, which holds whichever of them the other engines give. Returns those lists of answers, for each such two.
 */
function differencesIn({ answers, index, silent = [] }: Failure): string[][][] {
  const texts = answers.map((one, i) => (silent.includes(i) ? undefined : textAt(one, index)));
  const distinct = [...new Set(texts.filter((text) => text !== undefined))];
  if (silent.length === 0 && distinct.length <= 2) return [[texts as string[]]];
  const pairs = distinct.flatMap((first, i) => distinct.slice(i + 1).map((second) => [first, second]));
  return pairs.map((pair) => pair.map((side) => texts.map((text) => pair.find((one) => one === text) ?? side)));
}
