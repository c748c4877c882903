/** The order in which a failure is shrunk, and what each round may change. */
import type { AnyCase, GeneratorChoice } from "../core/case.js";
import { type Failure, failingStep, isFault } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { sameSymptom } from "../core/sameness.js";
import { type Attempts, SHRINK_WORK } from "./attempts.js";
import { traitsOf } from "./cause.js";
import { passesFor } from "./passes.js";
import { type Aim, casesNear, Shrinker } from "./shrink.js";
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
  await shrinker.run(keepingSymptom(game, passes));
  const finished = !shrinker.gaveWay;
  if (finished && costly.length > 0) {
    const until = attempts.charged + COSTLY_SHARE * Math.min(SHRINK_WORK, attempts.options.mostWork - attempts.charged);
    await shrinker.run({ ...keepingSymptom(game, [...costly, ...passes]), until });
    shrinker.gaveWay = false;
  }
  if (isFault(seen) && shrinker.best.index === undefined) await locate();
  if (!finished || seen.verdict !== "diverge" || !game.traits || start.before) return { finished, variations: [] };
  await shrinker.run(droppingTraits(game, passes));
  const variations = await attempts.failuresOf(casesNear(game.variations ?? [], shrinker.best));
  return { finished: !shrinker.gaveWay, variations };
}

/** Keeps the symptom. A game with no traits keeps its verbs too, since another verb may well fail through another bug. */
function keepingSymptom(game: LoadedGame, passes: Aim["passes"]): Aim {
  return {
    passes,
    keeps(best, found) {
      if (!sameSymptom(best, found)) return false;
      if (game.traits) return true;
      const allowed = new Set(verbsOf(game, best.case));
      const [was, is] = [best, found].map((failure) =>
        verbOf(game, failingStep(failure) ?? failure.case.script.at(-1)),
      );
      return (
        (was === is || found.index === 0 || found.case.script.length === 0) &&
        verbsOf(game, found.case).every((verb) => allowed.has(verb))
      );
    },
  };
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
