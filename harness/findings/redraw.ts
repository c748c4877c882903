/** Makes a case again from edited draws, so that every candidate is one that the generator could have made. */

import type { AnyCase, GeneratorChoice } from "../core/case.js";
import type { Drawn, Recorded } from "../core/draw-edits.js";
import { areAlike, type Reader, readerOf } from "../core/draws.js";
import { RigError } from "../core/errors.js";
import type { LoadedGame } from "../core/game.js";
import { redraw } from "../core/make.js";
import { drawsOf, drawsText, textOf } from "./size.js";

/** How many slots `fitted` fills. */
const MOST_FILLED = 8;
/** It is made once, since a stack would cost more than the generator's run. */
const MISFIT = new RigError("hook", "the draws do not fit");

type Redrawn = ReturnType<typeof redraw>;

/** Runs the generator on a case's seed and options. Returns nothing if it does not take the reader's draws. */
function redrawn(game: LoadedGame, { origin }: AnyCase, reader?: Reader): Redrawn | undefined {
  try {
    return redraw(game, { seed: origin?.seed ?? 0, edge: origin?.edge, options: origin?.options ?? {} }, reader);
  } catch {
    // A generator may not expect every possible list of draws, and a stored case may name a mechanic that has gone.
    return undefined;
  }
}

/** The cases of the first seeds, without their legal moves. They tell what is usual in a game. */
export function sampleCases(game: LoadedGame, count = 100): AnyCase[] {
  const seeds = Array.from({ length: count }, (_, i) => ({ setup: null, script: [], origin: { seed: i + 1 } }));
  return seeds.flatMap((seeded) => redrawn(game, seeded)?.[0] ?? []);
}

/** Returns the case with its draws and options noted, if the generator makes just this case from `random`. */
export function withDraws(game: LoadedGame, start: AnyCase, options: GeneratorChoice): AnyCase | undefined {
  const { origin, script } = start;
  if (origin?.seed === undefined || origin.generator !== game.version) return undefined;
  const reader = origin.draws === undefined ? undefined : readerOf(drawsOf(start));
  const [made, random] = redrawn(game, { ...start, origin: { ...origin, options } }, reader) ?? [];
  if (!made || !random?.draws.length) return undefined;
  const again = { ...start, setup: made.setup, script: made.moves ? script : made.script.slice(0, script.length) };
  if (textOf(again) !== textOf(start)) return undefined;
  return { ...start, origin: { ...origin, options: made.origin?.options, draws: drawsText(random.draws) } };
}

export function recordedOf(game: LoadedGame, shrunk: AnyCase): Recorded {
  const { draws = [], slots = [], spans = [] } = redrawn(game, shrunk, readerOf(drawsOf(shrunk)))?.[1] ?? {};
  const usedBy = (tried: readonly number[]): number =>
    (redrawn(game, shrunk, readerOf(tried))?.[1].draws ?? draws).length;
  const fitted = (tried: Drawn, filling?: number): number[] | undefined => {
    let next = 0;
    const reader: Reader = (slot, place) => {
      if (next < tried.slots.length && areAlike(slot, tried.slots[next])) return tried.draws[next++];
      if (filling === undefined || place - next >= MOST_FILLED || place >= draws.length) throw MISFIT;
      return filling;
    };
    return redrawn(game, shrunk, reader)?.[1].draws;
  };
  return { draws, slots, spans, usedBy, fitted };
}

export function withDrawsEdited(game: LoadedGame, shrunk: AnyCase, draws: readonly number[]): AnyCase | undefined {
  const [made, random] = redrawn(game, shrunk, readerOf(draws)) ?? [];
  if (!made || !random) return undefined;
  const { setup, invalid, keepsUndefined } = made;
  const script = made.moves ? shrunk.script : made.script.slice(0, shrunk.script.length);
  return {
    ...shrunk,
    setup,
    script,
    invalid,
    keepsUndefined,
    origin: { ...shrunk.origin, draws: drawsText(random.draws) },
  };
}
