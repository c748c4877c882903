/**
 * The order in which a failure is shrunk.
 *
 * 1. The plain passes run, and keep the symptom. Then the costly ones join them.
 * 2. If the case now needs a zero or equal numbers that its original lacked, it is shrunk again without them.
 * 3. An operation that has proved not to matter may change.
 * 4. The symptom's details may change, while the case keeps the texts that it needs, or in a game with traits a rare one.
 */

import type { AnyCase, GeneratorChoice } from "../core/case.js";
import { type Failure, isFault } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { sameSymptom } from "../core/sameness.js";
import { droppingTraits, type Kept, keepingSymptom, keepingTexts, likeSymptom } from "./aims.js";
import { type Attempts, SHRINK_WORK } from "./attempts.js";
import { type Coincidence, coincidencesIn, neededCoincidences } from "./coincidences.js";
import { oddValuesIn } from "./contents.js";
import { neededBounds, neededDraws } from "./needed-draws.js";
import { neededOperation, operationOf } from "./operations.js";
import { passesFor } from "./passes.js";
import { type Aim, casesNear, type Pass, Shrinker } from "./shrink.js";
import { drawsOf } from "./size.js";
import { verbsOf } from "./steps.js";

/** The costly passes may use this share of the work that is left. The case is small by then, so it counts as shrunk either way. */
const COSTLY_SHARE = 0.4;

export interface Reduced {
  /** The smallest failure, with its draws if it has any. */
  best: Failure;
  /** False if a pass had to give way before its last candidate. */
  finished: boolean;
  /** Those that the case needed before its numbers were lowered. */
  coincidences: Coincidence[];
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
  const goesByNeeds = !game.traits && seen.verdict === "diverge" && !start.before;
  const rounds = { game, shrinker, attempts, passes, costly };
  const { finished, coincidences } = goesByNeeds ? await keepingNeeds(rounds) : await plainly(rounds, { bounds: [] });
  if (isFault(seen) && shrinker.best.index === undefined) await locate();
  if (!finished || seen.verdict !== "diverge" || !game.traits || start.before)
    return { best: shrinker.best, finished, coincidences, variations: [] };
  await shrinker.run(droppingTraits(game, passes));
  const variations = await attempts.failuresOf(casesNear(game.variations ?? [], shrinker.best));
  return { best: shrinker.best, finished: !shrinker.gaveWay, coincidences, variations };
}

type Rounds = { game: LoadedGame; shrinker: Shrinker; attempts: Attempts; passes: Pass[]; costly: Pass[] };
type Ended = Pick<Reduced, "finished" | "coincidences">;

async function plainly(rounds: Rounds, kept: Kept): Promise<Ended> {
  const { game, shrinker, passes, costly } = rounds;
  await shrinker.run(keepingSymptom(game, passes, kept));
  const finished = !shrinker.gaveWay;
  if (finished && costly.length > 0) await polish(rounds, keepingSymptom(game, [], kept).keeps);
  return { finished, coincidences: [] };
}

async function polish({ shrinker, attempts, passes, costly }: Rounds, keeps: Aim["keeps"]): Promise<void> {
  const until = attempts.charged + COSTLY_SHARE * Math.min(SHRINK_WORK, attempts.options.mostWork - attempts.charged);
  await shrinker.run({ passes: [...costly, ...passes], keeps, until });
  shrinker.gaveWay = false;
}

/** For a difference in a game with no traits, where only tests of the case tell one bug from another. */
async function keepingNeeds(rounds: Rounds): Promise<Ended> {
  const { game, shrinker, attempts, passes } = rounds;
  const stillFails = (tried: AnyCase): Promise<boolean> =>
    attempts.shows(tried, (found) => sameSymptom(shrinker.best, found));
  const failsAlike = (tried: AnyCase): Promise<boolean> =>
    attempts.shows(tried, (found) => likeSymptom(shrinker.best, found));
  const isDrawn = shrinker.best.case.origin?.draws !== undefined;
  const kept: Kept = { bounds: [], operation: operationOf(game, shrinker.best) };
  // The first pass only drops items, so what the case holds after it is still the original's.
  if (isDrawn) await shrinker.run(keepingSymptom(game, passes.slice(0, 1), kept));
  const dropped = shrinker.best;
  kept.bounds = isDrawn ? await neededBounds(game, dropped.case, stillFails) : [];
  const coincidences = isDrawn ? await neededCoincidences(game, dropped.case, stillFails) : [];
  if (!(await plainly(rounds, kept)).finished) return { finished: false, coincidences };

  const had = isDrawn ? coincidencesIn(game, dropped.case) : [];
  const needed = isDrawn ? await neededCoincidences(game, shrinker.best.case, stillFails) : [];
  const gained = needed.filter((one) => !had.includes(one));
  if (gained.length > 0) {
    const free = shrinker.best;
    kept.hasSlipped = (found) => coincidencesIn(game, found).some((one) => gained.includes(one));
    shrinker.take(dropped);
    await plainly(rounds, kept);
    // If the coincidence does not make the case any shorter, it is only the simplest way to the same bug.
    if (drawsOf(shrinker.best.case).length <= drawsOf(free.case).length) {
      kept.hasSlipped = undefined;
      shrinker.take(free);
    }
  }

  if (kept.operation !== undefined) {
    kept.operation = await neededOperation(game, shrinker.best, stillFails);
    if (kept.operation === undefined) await polish(rounds, keepingSymptom(game, [], kept).keeps);
  }
  const { case: shrunk } = shrinker.best;
  if (!isDrawn || game.symptom) return { finished: true, coincidences };
  const { texts, odds } = await neededDraws(game, shrunk, failsAlike);
  const held = [...texts, ...oddValuesIn(shrunk)].filter(
    (text) => ![kept.operation, ...verbsOf(game, shrunk)].includes(text),
  );
  if (held.length > 0) await polish(rounds, keepingTexts(game, { texts: held, odds }, kept));
  return { finished: true, coincidences };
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
