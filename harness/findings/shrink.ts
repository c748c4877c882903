import type { Case } from "../core/case.js";
import type { Game, ShrinkPass } from "../core/game.js";
import { dropEarlierCases, inEarlierCases, SCRIPT_PASSES } from "../core/script-passes.js";
import { type Failure, firstDifference, framesOf, sameWay } from "./compare.js";
import type { Failing } from "./confirm.js";

export interface ShrinkOptions {
  attempt(candidate: Case): Promise<Failure | undefined>;
  /** How many candidates to have under way at once. It changes the speed, never the result. */
  width: number;
  /** Settles when the time is up; the best case so far is then the result. */
  timeUp: Promise<void>;
  onBetter?(best: Failing): void;
}

/** Compared from the left: earlier cases, commands, the setup's parts, characters. */
export function sizeOf(game: Game, measured: Case): number[] {
  const all = [...(measured.before ?? []), measured];
  const sum = (measure: (one: Case) => number): number => all.reduce((total, one) => total + measure(one), 0);
  return [
    all.length - 1,
    sum(({ script }) => script.length),
    sum(({ setup }) => Object.values(game.parts?.(setup) ?? {}).reduce((total, n) => total + n, 0)),
    sum(({ setup, script }) => JSON.stringify([setup, script]).length),
  ];
}

export function bySize(first: readonly number[], second: readonly number[]): number {
  const at = firstDifference(first, second);
  return (first[at] ?? 0) - (second[at] ?? 0);
}

/** Runs typed passes until none helps. The result is never larger, and fails the same way. */
export async function shrink(game: Game, start: Failing, options: ShrinkOptions): Promise<Failing> {
  const listed = game.shrinkPasses ?? [];
  const own = [...listed, ...SCRIPT_PASSES.filter((pass) => !listed.includes(pass))];
  const passes = start.case.before ? [dropEarlierCases, ...own.flatMap((pass) => [pass, inEarlierCases(pass)])] : own;
  const { malformed: _, expect: __, ...bare } = start.case;
  let best: Failing = { case: bare, failure: start.failure };
  let stopped = false;
  const tried = new Set<string>();
  const textOf = ({ setup, script, before }: Case): string => JSON.stringify([setup, script, before]);

  /** Tries a pass's candidates from a place on, and gives the place of the first that is kept. */
  const improve = async (candidates: Iterable<Case>, from: number): Promise<number | undefined> => {
    const [size, text] = [sizeOf(game, best.case), textOf(best.case)];
    const open: { place: number; text: string; case: Case; failure: Promise<Failure | undefined> }[] = [];
    const iterator = candidates[Symbol.iterator]();
    for (let place = 0, more = true; !stopped && (more || open.length > 0); ) {
      if (more && open.length < options.width) {
        const next = iterator.next();
        more = !next.done;
        if (next.done || place++ < from) continue;
        const nextText = textOf(next.value);
        // Among cases of one size the first in text order wins, so that findings of one cause end alike.
        if (tried.has(nextText) || (bySize(sizeOf(game, next.value), size) || (nextText < text ? -1 : 1)) > 0) continue;
        open.push({ place: place - 1, text: nextText, case: next.value, failure: options.attempt(next.value) });
        continue;
      }
      const [oldest] = open.splice(0, 1);
      const failure = await oldest.failure;
      tried.add(oldest.text);
      if (stopped || !sameWay(start.failure, failure)) continue;
      best = { case: oldest.case, failure };
      options.onBetter?.(best);
      return oldest.place;
    }
    return undefined;
  };

  const cutScript = async (): Promise<void> => {
    const { case: shrunk, failure } = best;
    await improve([{ ...shrunk, script: shrunk.script.slice(0, failure.index) }], 0);
  };

  const runPass = async (pass: ShrinkPass): Promise<void> => {
    for (let place: number | undefined = 0; place !== undefined; ) {
      await cutScript();
      place = await improve(pass({ case: best.case, frames: framesOf(best.failure) }), place);
    }
  };

  const work = async (): Promise<void> => {
    for (let previous: Failing | undefined; previous !== best && !stopped; ) {
      previous = best;
      for (const pass of passes) await runPass(pass);
    }
  };
  await Promise.race([work(), options.timeUp]);
  stopped = true;
  return best;
}
