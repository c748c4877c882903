/** What each round of shrinking must keep, so that a finding does not slip to another bug. */
import { type AnyCase, stackAt } from "../core/case.js";
import { placeIn } from "../core/crash.js";
import { type Failure, failingStep } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { sameSymptom } from "../core/sameness.js";
import { traitsOf } from "./cause.js";
import { classOf, oddValuesIn, stringsIn, symbolsIn } from "./contents.js";
import { hasChances, type Needed } from "./needed-draws.js";
import { operationOf } from "./operations.js";
import type { Aim } from "./shrink.js";
import { drawsOf } from "./size.js";
import { verbOf, verbsOf } from "./steps.js";

/** What the case must go on holding, or it would fail through another bug. */
export interface Kept {
  bounds: number[];
  operation?: string;
  /** Whether a case has come to hold what its original lacked. */
  hasSlipped?(found: AnyCase): boolean;
}

export function keepingSymptom(game: LoadedGame, passes: Aim["passes"], kept: Kept): Aim {
  return { passes, keeps: (best, found) => sameSymptom(best, found) && isSameBug(game, kept, best, found) };
}

/** Lets the symptom's details change, so that the findings of one bug end alike. The texts and odd values that it needs hold it to that bug. */
export function keepingTexts(game: LoadedGame, { texts, odds }: Needed, kept: Kept): Aim["keeps"] {
  return (best, found) => {
    const [has, odd] = [stringsIn(found.case), oddValuesIn(found.case)];
    const isHeld = (text: string): boolean =>
      has.includes(text) || odd.includes(text) || symbolsIn(has).some((one) => areKin(one, text));
    return (
      texts.every(isHeld) &&
      hasChances(game, found.case, odds) &&
      likeSymptom(best, found) &&
      isSameBug(game, kept, best, found)
    );
  };
}

/**
 * The same symptom but for its details: how deep in a field the frames differ, and at which piece of a string. What sort of
 * value stands directly in the field still counts, unless the field's name comes from the case. So do the engines that are named.
 */
export function likeSymptom(first: Failure, second: Failure): boolean {
  const gistOf = ({ symptom, case: shown }: Failure): string => {
    const [, top = symptom, field = "", deeper, rest = ""] =
      /^(result|state)(?:\.([\w$]+))?([.[]?)(.*)/.exec(symptom) ?? [];
    const [engines = ""] = / \([^()]*\)$/.exec(rest) ?? [];
    const isData = field === "" ? deeper : stringsIn(shown).includes(field);
    const hasSorts = !isData && !deeper && !/"|a word|the end/.test(rest);
    return [top, isData ? "[]" : field, hasSorts ? rest : engines].join(" ");
  };
  const areDifferences = first.verdict === "diverge" && second.verdict === "diverge";
  return areDifferences ? gistOf(first) === gistOf(second) : sameSymptom(first, second);
}

const areKin = (first: string, second: string): boolean => (classOf(first) ?? first) === (classOf(second) ?? second);

/** NaN lies next to Infinity among an arbitrary's draws, and each has bugs of its own. */
function specialsIn(shown: AnyCase): string[] {
  return oddValuesIn(shown).flatMap((text) => /NaN|Infinity/.exec(text) ?? []);
}

/** In a game with no traits, another verb or a throw in another place may well be another bug. */
function isSameBug(game: LoadedGame, { bounds, operation, hasSlipped }: Kept, best: Failure, found: Failure): boolean {
  if (game.traits) return true;
  const allowed = new Set(verbsOf(game, best.case));
  const [was, is] = [best, found].map((failure) => verbOf(game, failingStep(failure) ?? failure.case.script.at(-1)));
  const placesOf = ({ answers, index }: Failure): string =>
    answers.map((one) => placeIn(stackAt(one, index) ?? "")).join();
  return (
    (was === is || found.index === 0 || found.case.script.length === 0) &&
    verbsOf(game, found.case).every((verb) => allowed.has(verb)) &&
    (best.verdict !== "diverge" || placesOf(best) === placesOf(found)) &&
    (operation === undefined || operationOf(game, found) === operation) &&
    bounds.every((bound) => drawsOf(found.case).includes(bound)) &&
    specialsIn(found.case).every((special) => specialsIn(best.case).includes(special)) &&
    !hasSlipped?.(found.case)
  );
}

/**
 * Drops every trait that the case can do without, so that findings of one bug end in one form. The symptom may change
 * on the way, but only while a rare trait stays: without one, the case would slip to some common bug.
 */
export function droppingTraits(game: LoadedGame, passes: Aim["passes"]): Aim {
  const isCommon = (trait: string): boolean => game.commonTraits?.includes(trait) === true;
  return {
    passes: [...passes, ...(game.variations ?? [])],
    keeps(best, found) {
      const [had, has] = [traitsOf(game, best), traitsOf(game, found)];
      const showsAlike = sameSymptom(best, found) || (found.verdict === best.verdict && !has.every(isCommon));
      return showsAlike && has.every((trait) => had.includes(trait) || isCommon(trait));
    },
    burden(failure) {
      const traits = traitsOf(game, failure);
      return [traits.filter((trait) => !isCommon(trait)).length, traits.length];
    },
  };
}
