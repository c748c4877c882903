import type { AnyCase } from "../core/case.js";
import { RecordingRandom } from "../core/draws.js";
import type { GenerateOptions, LoadedGame, ShrinkPass } from "../core/game.js";
import { caseOf, moverOf, type Unplayed } from "../core/generate.js";
import { placesIn } from "../core/json-edits.js";
import { SCRIPT_PASSES, withoutChunks } from "../core/script-passes.js";
import { numbersInText, verbOf } from "./steps.js";

type Pass = ShrinkPass<unknown>;

/** With more draws than this, trying each stretch of them in every place takes too long. */
const MOST_DRAWS_TO_SLIDE = 200;

/** Returns the passes that suit this case, and the case as they need it. */
export function passesFor(
  game: LoadedGame,
  start: AnyCase,
  options?: GenerateOptions,
): { start: AnyCase; passes: Pass[] } {
  const own = game.shrinkPasses;
  const drawn = own || start.before ? undefined : options && withDraws(game, start, options);
  // Legal moves are no draws. One that has become illegal is not played, so any of them may go.
  if (drawn && options)
    return { start: drawn, passes: [...(moverOf(game) >= 0 ? SCRIPT_PASSES : []), simplerDraws(game, options)] };

  const listed = own ?? [...SCRIPT_PASSES, simplerValues(game)];
  const passes = [...listed, ...SCRIPT_PASSES.filter((pass) => !listed.includes(pass))];
  const plain = start.origin?.draws === undefined ? start : { ...start, origin: { ...start.origin, draws: undefined } };
  return {
    start: plain,
    passes: start.before ? [dropEarlierCases, ...passes.flatMap((pass) => [pass, inEarlierCases(pass)])] : passes,
  };
}

const dropEarlierCases: Pass = function* ({ case: shrunk }) {
  for (const before of withoutChunks(shrunk.before ?? [])) if (before.length > 0) yield { ...shrunk, before };
};

function inEarlierCases(pass: Pass): Pass {
  return function* ({ case: shrunk }) {
    const before = shrunk.before ?? [];
    for (const [i, earlier] of before.entries()) {
      for (const simpler of pass({ case: earlier, frames: [] })) yield { ...shrunk, before: before.with(i, simpler) };
    }
  };
}

/** Numbers nearer to 0, the nearest first. */
function* smallerNumbers(value: number): Generator<number> {
  const size = Math.abs(value);
  yield* [0, 1, 2].filter((small) => small < size);
  if (value < 0) yield* [size, -1];
  if (!Number.isInteger(value)) yield* [Math.trunc(value), Math.sign(value) / 2];
  for (let gap = Math.floor(size / 2); gap > 0; gap = Math.floor(gap / 2)) yield value - Math.sign(value) * gap;
}

/** Shortens lists and strings, and lowers numbers, wherever they stand. Fields stay, since an engine may need them. */
function simplerValues(game: LoadedGame): Pass {
  function* simpler(document: unknown, verb: string): Generator<unknown> {
    for (const { value, put } of placesIn(document)) {
      // A list that starts with a verb is a call, and keeps its arguments.
      if (Array.isArray(value) && !(verb && value === document))
        for (const shorter of withoutChunks(value)) yield put(shorter);
      else if (typeof value === "number") for (const smaller of smallerNumbers(value)) yield put(smaller);
      else if (value === true) yield put(false);
      else if (typeof value === "string") {
        for (const number of numbersInText(value))
          for (const smaller of smallerNumbers(number.value)) yield put(number.put(smaller));
        if (!verb || !value.startsWith(verb))
          for (const shorter of withoutChunks([...value])) yield put(shorter.join(""));
      }
    }
  }
  return function* ({ case: shrunk }) {
    for (const setup of simpler(shrunk.setup, "")) yield { ...shrunk, setup };
    for (const [i, step] of shrunk.script.entries()) {
      for (const other of simpler(step, verbOf(game, step))) yield { ...shrunk, script: shrunk.script.with(i, other) };
    }
  };
}

export function drawsOf({ origin }: AnyCase): number[] {
  return origin?.draws ? origin.draws.split(" ").map(Number) : [];
}

function redraw(
  game: LoadedGame,
  seed: number,
  options: GenerateOptions,
  draws?: number[],
): [Unplayed, RecordingRandom] {
  const random = new RecordingRandom(seed, draws);
  return [caseOf(game, seed, options, random), random];
}

/** Returns the case with its draws noted, if the generator makes just this case from `random`. */
function withDraws(game: LoadedGame, start: AnyCase, options: GenerateOptions): AnyCase | undefined {
  const { origin, setup, script } = start;
  if (origin?.seed === undefined || origin.generator !== game.version) return undefined;
  const [made, { draws }] = redraw(game, origin.seed, options, origin.draws === undefined ? undefined : drawsOf(start));
  const scripts = made.moves ? [] : [script, made.script.slice(0, script.length)];
  const same = JSON.stringify([setup, scripts[0]]) === JSON.stringify([made.setup, scripts[1]]);
  return same && draws.length > 0 ? { ...start, origin: { ...origin, draws: draws.join(" ") } } : undefined;
}

/** Makes the case again from fewer and smaller draws, so every candidate is one that the generator could have made. */
function simplerDraws(game: LoadedGame, options: GenerateOptions): Pass {
  return function* ({ case: shrunk }) {
    const seed = shrunk.origin?.seed ?? 0;
    const draws = drawsOf(shrunk);
    const attempt = (edited: number[]): [Unplayed, RecordingRandom] | undefined => {
      try {
        return redraw(game, seed, options, edited);
      } catch {
        // The generator may not expect these draws, however possible they are.
        return undefined;
      }
    };
    for (const edited of editsOf(
      draws,
      attempt(draws)?.[1],
      (tried) => attempt(tried)?.[1].draws.length ?? draws.length,
    )) {
      const [made, random] = attempt(edited) ?? [];
      if (!made || !random) continue;
      const script = made.moves ? shrunk.script : made.script.slice(0, shrunk.script.length);
      yield {
        ...shrunk,
        setup: made.setup,
        script,
        invalid: made.invalid,
        origin: { ...shrunk.origin, draws: random.draws.join(" ") },
      };
    }
  };
}

/** `usedBy` tells how many draws the generator takes from a list. */
function* editsOf(
  draws: number[],
  recorded: RecordingRandom | undefined,
  usedBy: (tried: number[]) => number,
): Generator<number[]> {
  const spans = recorded?.spans ?? [];
  for (const count of new Set(spans.map((span) => span.count).sort((x, y) => x - y))) {
    const items = spans.filter((span) => span.count === count);
    for (const kept of [items.slice(-1), ...withoutChunks(items)]) {
      const gone = items.filter((item) => !kept.includes(item));
      if (gone.length === 0 || gone.length > draws[count]) continue;
      yield draws
        .with(count, draws[count] - gone.length)
        .toSpliced(gone[0].start, gone[gone.length - 1].end - gone[0].start);
    }
  }
  // Equal draws may have to stay equal, as the key of a write and that of a read do.
  for (const value of new Set(draws.filter((draw, i) => draws.indexOf(draw) < i))) {
    for (const smaller of [...smallerNumbers(value)].slice(0, 3))
      yield draws.map((draw) => (draw === value ? smaller : draw));
  }
  for (const [i, draw] of draws.entries()) for (const smaller of smallerNumbers(draw)) yield draws.with(i, smaller);
  if (draws.length > MOST_DRAWS_TO_SLIDE) return yield* withoutChunks(draws);

  for (const [i, draw] of draws.entries()) {
    for (let length = 1; length <= 4; length++) yield draws.toSpliced(i, length);
    // A draw that counts items: one item fewer frees so many draws, and any item may be the one to go.
    const fewer = draws.with(i, draw - 1);
    const freed = draw > 0 && !spans.some(({ count }) => count === i) ? draws.length - usedBy(fewer) : 0;
    for (let at = i + 1; freed > 0 && at + freed < draws.length; at++) yield fewer.toSpliced(at, freed);
  }
}
