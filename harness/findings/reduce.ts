import { setTimeout as sleep } from "node:timers/promises";
import type { AnyCase } from "../core/case.js";
import { ranOutOfMemory } from "../core/crash.js";
import { answersOf, type Failure, failingStep, isFault, sameSymptom } from "../core/failure.js";
import type { GenerateOptions, LoadedGame } from "../core/game.js";
import { traitsOf } from "./cause.js";
import { passesFor } from "./passes.js";
import { type Aim, Shrinker } from "./shrink.js";
import { verbOf, verbsOf } from "./steps.js";

export interface ReduceOptions {
  /** Runs a case, and returns its failures. */
  attempt(candidate: AnyCase): Promise<Failure[]>;
  width: number;
  timeMs: number;
  options?: GenerateOptions;
  onSmaller?(best: Failure): void;
}

/** A loop that takes memory is a hang or a crash, by which limit it meets first. Returns the engines that ran away. */
function runaways(failure: Failure): string {
  return answersOf(failure)
    .flatMap((answer, i) => ("fault" in answer && (answer.fault === "hang" || ranOutOfMemory(answer)) ? [i] : []))
    .join();
}

export function isRunaway(failure: Failure): boolean {
  return runaways(failure) !== "";
}

export function failsAlike(first: Failure, second: Failure): boolean {
  return isRunaway(first) ? runaways(first) === runaways(second) : sameSymptom(first, second);
}

/** Keeps the symptom whole. A game with no traits keeps its verbs too: another verb may well fail through another bug. */
function sameLook(game: LoadedGame, passes: Aim["passes"]): Aim {
  return {
    passes,
    keeps(best, found) {
      if (!failsAlike(best, found)) return false;
      if (game.traits) return true;
      const allowed = verbsOf(game, best.case);
      const [was, is] = [best, found].map((failure) =>
        verbOf(game, failingStep(failure) ?? failure.case.script.at(-1)),
      );
      return (
        (was === is || found.index === 0 || found.case.script.length === 0) &&
        verbsOf(game, found.case).every((verb) => allowed.includes(verb))
      );
    },
  };
}

/**
 * Takes a smallest case to its plainest form, in which findings of one bug meet. Each trait that can go, goes. The failure
 * may then show another way, but only while a rare trait stays: without one, a common bug would take the case over.
 */
function fewestTraits(game: LoadedGame, passes: Aim["passes"]): Aim {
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
  attempt: ReduceOptions["attempt"],
  onSmaller?: (best: Failure) => void,
): Promise<Failure> {
  let best = seen;
  // After shrinking it is mostly the last command.
  for (
    let passes = -1, length = best.case.script.length - 1;
    length > passes;
    length = (passes + best.case.script.length) >> 1
  ) {
    const found = (await attempt({ ...seen.case, script: seen.case.script.slice(0, length) })).find((failure) =>
      failsAlike(seen, failure),
    );
    if (found) best = found;
    else passes = length;
    if (found) onSmaller?.(found);
  }
  return { ...best, index: best.case.script.length };
}

/** Shrinks a failure for at most so long. `finished` is false if the time ran out. */
export async function reduce(
  game: LoadedGame,
  seen: Failure,
  options: ReduceOptions,
): Promise<{ failure: Failure; finished: boolean; variations: Failure[] }> {
  const { malformed: _, expect: __, ...bare } = seen.case;
  const { start, passes } = passesFor(game, bare, options.options);
  const shrinker = new Shrinker(game, { ...seen, case: start }, options);
  const locate = async (): Promise<void> => {
    const attempt = async (candidate: AnyCase): Promise<Failure[]> =>
      shrinker.stopped ? [] : options.attempt(candidate);
    const failure = await located(shrinker.best, attempt, (best) => Object.assign(shrinker, { best }));
    if (!shrinker.stopped) shrinker.best = failure;
  };
  let variations: Failure[] = [];
  const work = async (): Promise<boolean> => {
    if (isFault(seen)) await locate();
    await shrinker.run(sameLook(game, passes));
    if (isFault(seen) && shrinker.best.index === undefined) await locate();
    if (seen.verdict !== "diverge" || !game.traits || start.before) return true;
    await shrinker.run(fewestTraits(game, passes));
    variations = await shrinker.failuresNear(game.variations ?? []);
    return true;
  };
  const timer = new AbortController();
  const timeUp = sleep(options.timeMs, false, { signal: timer.signal }).catch(() => false);
  const finished = await Promise.race([work(), timeUp]).finally(() => {
    timer.abort();
    shrinker.stopped = true;
  });
  return { failure: shrinker.best, finished, variations };
}
