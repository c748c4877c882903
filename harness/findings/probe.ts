/** A probe takes a case and gives its outcome. Probes differ in the processes that they use, and in how often they try. */
import type { Answer, AnyCase } from "../core/case.js";
import { type Failure, isFault } from "../core/failure.js";
import { inHook } from "../core/hooks.js";
import { type MovePicker, make, type Recipe } from "../core/make.js";
import type { Farewell } from "../engines/engine.js";
import { type Lineup, WORK } from "../engines/lineup.js";
import type { Pool } from "../engines/pool.js";
import type { Rig } from "../engines/rig.js";
import { type CheckOptions, check, type Outcome } from "./check.js";
import { compare } from "./compare.js";

/** A flaky case passes only if it does in all these runs. Its chance may fall when a process starts, or only once it is warm. */
const FLAKY_REPLAYS = { starts: 20, runsEach: 5 };

export type Probe = (tried: AnyCase, options?: CheckOptions) => Promise<Outcome>;

type Asked = { recipe: Recipe; relations: boolean };

export function probeOn(rig: Rig, lineup: Lineup): Probe {
  return (tried, options) => check(rig, lineup, tried, options);
}

/** A probe on the pool's warm processes, for a few cases. */
export function warm(pool: Pool): Probe {
  return (tried, options) => pool.warm((lineup) => check(pool.rig, lineup, tried, options));
}

/** Checks all these cases at once, in one set of warm processes. */
export function checkAll(pool: Pool, cases: readonly AnyCase[]): Promise<Outcome[]> {
  return pool.warm((lineup) => Promise.all(cases.map((one) => check(pool.rig, lineup, one))));
}

/** A probe that starts new processes for each case. If they run it several times, a failing outcome is the one that counts. */
export function fresh(pool: Pool, times = 1): Probe {
  return async (tried, options) => {
    const outcomes = await checkFresh(pool, tried, times, options);
    return outcomes.find(({ failures }) => failures.length > 0) ?? outcomes[0];
  };
}

/** A probe that tries a case again, until its outcome is the wanted one or the times are used up. */
export function repeated(probe: Probe, times: number, isWanted: (failure: Failure) => boolean = () => true): Probe {
  return async (tried, options) => {
    for (let left = times, work = 0; ; left--) {
      const outcome = await probe(tried, options);
      work += outcome.work;
      if (left === 1 || outcome.failures.some(isWanted)) return { ...outcome, work };
    }
  };
}

/** Checks the case several times in one set of new processes, up to a crash or a hang. What they write after it, and to standard error, is part of each outcome. */
export function checkFresh(pool: Pool, tried: AnyCase, times: number, options?: CheckOptions): Promise<Outcome[]> {
  return pool.fresh(async (lineup) => {
    const outcomes: Outcome[] = [];
    while (outcomes.length < times && !outcomes.at(-1)?.failures.some(isFault))
      outcomes.push(await check(pool.rig, lineup, tried, options));
    const farewells = await lineup.finish();
    // Each run of the case has written the same text again, so one share of it is kept.
    const stderrs = farewells.map(({ stderr }) =>
      stderr.slice(0, Math.ceil(stderr.length / outcomes.length)).trimEnd(),
    );
    const noted = (answers: Answer[]): Answer[] => answers.map((one, i) => ({ stderr: stderrs[i], ...one }));
    const withStderr = (one: Failure): Failure => (isFault(one) ? one : { ...one, answers: noted(one.answers) });
    return outcomes.map((outcome) => ({
      ...outcome,
      failures: [...outcome.failures.map(withStderr), ...straysOf(pool.rig, outcome, farewells)],
      work: outcome.work + WORK.start,
    }));
  });
}

/** Output that comes after an engine's last reply is a failure of the last case. */
export function straysOf(rig: Rig, last: Outcome, farewells: readonly Farewell[]): Failure[] {
  const answers = last.answers.map((answer, i) => farewells[i].stray ?? answer);
  return farewells.some(({ stray }) => stray) ? compare(rig, last.case, answers) : [];
}

/** Picks legal moves in the pool's warm processes, which start only if a case has moves to pick. */
export function movesIn(pool: Pool): MovePicker {
  return (unplayed, moves) => pool.warm((lineup) => lineup.pickMoves(unplayed, moves));
}

/** Makes a recipe's case and checks it. If it is a seed that takes the game's route, it is checked on that route too. */
export async function checkRecipe(rig: Rig, asked: Asked, probe: Probe, pickMoves: MovePicker): Promise<Outcome> {
  const [{ route, relations }, { recipe }] = [rig.game, asked];
  const made = await make(rig.game, recipe, pickMoves);
  const options = asked.relations ? { relations } : undefined;
  if (!route || !("seed" in recipe) || recipe.seed % route.every !== 0 || !rig.engines.every(({ program }) => program))
    return probe(made, options);
  const adapted = { ...inHook("route", recipe, () => route.adapt(made)), via: route.name };
  const [outcome, onRoute] = await Promise.all([probe(made, options), probe(adapted)]);
  return outcome.failures.length > 0 ? outcome : { ...outcome, failures: onRoute.failures };
}

/** Checks one recipe as a run does, but in new processes. It serves `replay`, `shrink`, `bisect`, witnesses and the baseline. */
export function replayRecipe(pool: Pool, recipe: Recipe, relations = true): Promise<Outcome> {
  const isFlaky = "case" in recipe && recipe.case.origin?.flaky;
  const probe = isFlaky ? repeated(fresh(pool, FLAKY_REPLAYS.runsEach), FLAKY_REPLAYS.starts) : fresh(pool);
  return checkRecipe(pool.rig, { recipe, relations }, probe, movesIn(pool));
}
