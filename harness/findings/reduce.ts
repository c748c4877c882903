/**
 * The order in which a failure is shrunk.
 *
 * 1. The plain passes run, and keep the symptom.
 * 2. The costly ones join them. An operation that has proved not to matter may now change.
 * 3. The symptom's details may change, while the case keeps the texts that it needs, or in a game with traits a rare one.
 */
import type { AnyCase, GeneratorChoice } from "../core/case.js";
import { type Failure, isFault } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { likeSymptom, sameSymptom } from "../core/sameness.js";
import { droppingTraits, type Kept, keepingSymptom, keepingTexts } from "./aims.js";
import { type Attempts, SHRINK_WORK } from "./attempts.js";
import { neededBounds, neededTexts } from "./needed-draws.js";
import { neededOperation, operationOf } from "./operations.js";
import { passesFor } from "./passes.js";
import { casesNear, Shrinker } from "./shrink.js";
import { verbsOf } from "./steps.js";

/** The costly passes may use this share of the work that is left. The case is small by then, so it counts as shrunk either way. */
const COSTLY_SHARE = 0.4;

export interface Reduced {
  /** The smallest failure, with its draws if it has any. */
  best: Failure;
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
  if (!finished || seen.verdict !== "diverge" || !game.traits || start.before)
    return { best: shrinker.best, finished, variations: [] };
  await shrinker.run(droppingTraits(game, passes));
  const variations = await attempts.failuresOf(casesNear(game.variations ?? [], shrinker.best));
  return { best: shrinker.best, finished: !shrinker.gaveWay, variations };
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
