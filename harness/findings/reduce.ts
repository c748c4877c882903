/** The order in which a failure is shrunk, and what each round may change. */

import { type AnyCase, type GeneratorChoice, stackAt } from "../core/case.js";
import { placeIn } from "../core/crash.js";
import { type Failure, failingStep, isFault } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { likeSymptom, sameSymptom } from "../core/sameness.js";
import { type Attempts, SHRINK_WORK } from "./attempts.js";
import { traitsOf } from "./cause.js";
import { neededBounds, neededTexts, stringsIn, symbolsIn } from "./needed-draws.js";
import { neededOperation, operationOf } from "./operations.js";
import { passesFor } from "./passes.js";
import { type Aim, casesNear, Shrinker } from "./shrink.js";
import { drawsOf } from "./size.js";
import { verbOf, verbsOf } from "./steps.js";

/** The costly passes may use this share of the work that is left. The case is small by then, so it counts as shrunk either way. */
const COSTLY_SHARE = 0.4;

export interface Reduced {
  /** False if a pass had to give way before its last candidate. */
  finished: boolean;
  /** The failures of the game's variations of the smallest case. */
  variations: Failure[];
}

/** Gives each smaller failure to `onSmaller`, so the last one stands even if the attempts run out or are stopped. */
export async function reduce(
  game: LoadedGame,
  seen: Failure,
  attempts: Attempts,
  options: GeneratorChoice,
  onSmaller: (best: Failure) => void,
): Promise<Reduced> {
  const { malformed: _, expect: __, ...bare } = seen.case;
  const { start, passes, costly = [] } = passesFor(game, bare, options);
  const shrinker = new Shrinker(game, { ...seen, case: start }, attempts, onSmaller);
  const locate = async (): Promise<void> => {
    const take = (best: Failure): void => shrinker.take(best);
    take(await located(shrinker.best, (tried) => attempts.failuresOf([tried]), take));
  };
  if (isFault(seen)) await locate();
  const hasOwnCause = game.traits !== undefined || seen.verdict !== "diverge" || start.before !== undefined;
  const stillFails = (tried: AnyCase): Promise<boolean> =>
    attempts.shows(tried, (found) => sameSymptom(shrinker.best, found));
  const isDrawn = start.origin?.draws !== undefined && !hasOwnCause;
  const kept: Kept = {
    bounds: isDrawn ? await neededBounds(game, start, stillFails) : [],
    operation: hasOwnCause ? undefined : operationOf(game, seen),
  };
  await shrinker.run(keepingSymptom(game, passes, kept));
  const finished = !shrinker.gaveWay;
  if (finished && !hasOwnCause) kept.operation = await neededOperation(game, shrinker.best, stillFails);
  if (finished && (costly.length > 0 || operationOf(game, seen) !== kept.operation)) {
    const until = attempts.charged + COSTLY_SHARE * Math.min(SHRINK_WORK, attempts.options.mostWork - attempts.charged);
    const aim = { ...keepingSymptom(game, [...costly, ...passes], kept), until };
    await shrinker.run(aim);
    const failsAlike = (tried: AnyCase): Promise<boolean> =>
      attempts.shows(tried, (found) => likeSymptom(shrinker.best, found));
    const texts = isDrawn && !game.symptom ? await neededTexts(game, shrinker.best.case, failsAlike) : [];
    const held = texts.filter((text) => ![kept.operation, ...verbsOf(game, shrinker.best.case)].includes(text));
    if (held.length > 0) await shrinker.run({ ...aim, keeps: keepingTexts(game, held, kept) });
    shrinker.gaveWay = false;
  }
  if (isFault(seen) && shrinker.best.index === undefined) await locate();
  if (!finished || seen.verdict !== "diverge" || !game.traits || start.before) return { finished, variations: [] };
  await shrinker.run(droppingTraits(game, passes));
  const variations = await attempts.failuresOf(casesNear(game.variations ?? [], shrinker.best));
  return { finished: !shrinker.gaveWay, variations };
}

/** What the case must go on holding, or it would fail through another bug. */
interface Kept {
  bounds: number[];
  operation?: string;
}

function keepingSymptom(game: LoadedGame, passes: Aim["passes"], kept: Kept): Aim {
  return { passes, keeps: (best, found) => sameSymptom(best, found) && isSameBug(game, kept, best, found) };
}

/** Lets the symptom's details change, so that the findings of one bug end alike. The texts that it needs hold it to that bug. */
function keepingTexts(game: LoadedGame, texts: readonly string[], kept: Kept): Aim["keeps"] {
  return (best, found) => {
    const [had, has] = [best, found].map((failure) => stringsIn(failure.case));
    const holds = texts.every((text) => has.includes(text)) && symbolsIn(has).every((symbol) => had.includes(symbol));
    return holds && likeSymptom(best, found) && isSameBug(game, kept, best, found);
  };
}

/** In a game with no traits, another verb or a throw in another place may well be another bug. */
function isSameBug(game: LoadedGame, { bounds, operation }: Kept, best: Failure, found: Failure): boolean {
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
    bounds.every((bound) => drawsOf(found.case).includes(bound))
  );
}

/**
 * Drops every trait that the case can do without, so that findings of one bug end in one form. The symptom may change
 * on the way, but only while a rare trait stays: without one, the case would slip to some common bug.
 */
function droppingTraits(game: LoadedGame, passes: Aim["passes"]): Aim {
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

/** Returns the crash or hang with its command found by halving, and its script cut after that command. */
export async function located(
  seen: Failure,
  failuresOf: (tried: AnyCase) => Promise<Failure[]>,
  onSmaller?: (best: Failure) => void,
): Promise<Failure> {
  let best = seen;
  // The first try drops only the last command, which after shrinking is mostly the one that fails.
  for (let passing = -1, length = seen.case.script.length - 1; length > passing; ) {
    const failures = await failuresOf({ ...seen.case, script: seen.case.script.slice(0, length) });
    const found = failures.find((failure) => sameSymptom(seen, failure));
    if (found) onSmaller?.(found);
    [best, passing] = found ? [found, passing] : [best, length];
    length = (passing + best.case.script.length) >> 1;
  }
  return { ...best, index: best.case.script.length };
}
