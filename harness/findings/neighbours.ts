/** The cases near a shrunk one. Those that still fail tell which parts of it are the bug's signs, and which are chance. */
import type { AnyCase } from "../core/case.js";
import { RigError } from "../core/errors.js";
import { type Failure, isFault, type Signs } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { eachPlaceIn, withLeaves } from "../core/json-edits.js";
import { takesPureFunctions } from "../core/make.js";
import type { Shrunk } from "../core/result.js";
import { sameSymptom } from "../core/sameness.js";
import { type Bench, usualSteps } from "./bench.js";
import { probeOn } from "./probe.js";
import { withDrawsEdited } from "./redraw.js";
import { commonSigns, goesByLines, inputsOf, signsOf } from "./signs.js";
import { drawsOf, textOf } from "./size.js";
import { numbersInText, verbOf } from "./steps.js";

const MOST_SIGNS = 40;
const MOST_REMEMBERED = 1000;
const TIMEOUT_MS = 2000;
/** Of each of the three sorts. */
const MOST_NEIGHBOURS = 100;
/** Added to one number at a time. A bug at every fifth or tenth number then shows again, and no input grows costly. */
const STRIDES = [1, -1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** The signs of a failure that was shrunk from `seen`. Its work is not counted, since it is small beside the shrink's. */
export async function learnSigns(
  bench: Bench,
  seen: Failure,
  failure: Failure,
  shrunk: Shrunk,
): Promise<Signs | undefined> {
  const { pool, shrinkMs, memory, shuns } = bench;
  const { game } = pool.rig;
  const isSmallest = shrunk !== "partly" && shrinkMs !== 0 && failure.case.via === undefined;
  if (!isSmallest || !["diverge", "broken invariant"].includes(failure.verdict) || !goesByLines(game))
    return signsOf(game, [failure, seen], false);
  const key = JSON.stringify([shrunk, failure.symptom, failure.case.origin?.draws, textOf(failure.case)]);
  const near = (!shuns && memory.signs.get(key)) || (await signsNear(bench, failure, shrunk));
  if (!shuns && memory.signs.size < MOST_REMEMBERED) memory.signs.set(key, near);
  const signs = commonSigns([near, signsOf(game, [seen], true)]);
  return signs && { ...signs, always: signs.always.slice(0, MOST_SIGNS) };
}

async function signsNear(bench: Bench, failure: Failure, shrunk: Shrunk): Promise<Signs | undefined> {
  const { pool } = bench;
  const { game } = pool.rig;
  // A case that was not shrunk is a witness, and a step before its last might bring in a bug that has come since.
  const near = neighboursOf(game, failure, shrunk === "not" ? [] : await usualSteps(bench));
  const examples = [failure];
  await pool.warm(async (lineup) => {
    const probe = probeOn(pool.rig, lineup);
    for (const tried of near) {
      // The generator may never make such a case, so a function of the game need not take it.
      const outcome = await probe(tried, { timeoutMs: TIMEOUT_MS }).catch((error) => {
        if (!(error instanceof RigError && error.code === "hook")) throw error;
      });
      const found = outcome?.failures[0];
      // Each costs a timeout or a new process, and tells that these cases are not ones for the engines.
      if (found && isFault(found)) break;
      const isAlike = found && found.index === tried.script.length && sameSymptom(failure, found);
      if (isAlike && !(await bench.shuns?.(found))) examples.push(found);
    }
  });
  return signsOf(game, examples, true);
}

/** `usual` has steps that the generator makes, to put before its last. */
function neighboursOf(game: LoadedGame, shrunk: Failure, usual: readonly unknown[]): AnyCase[] {
  const { script } = shrunk.case;
  const isStateful = !takesPureFunctions(game) && script.length > 0;
  const withStep = (step: unknown): AnyCase => ({ ...shrunk.case, script: script.toSpliced(-1, 0, step) });
  const longer = isStateful ? [...script, ...usual].map(withStep) : [];
  const raised = [shrunk.case, ...longer].map((one) => ({
    ...one,
    setup: withNumbersRaised(one.setup),
    script: one.script.map(withNumbersRaised),
  }));
  const edited = inputsOf(game, shrunk).flatMap(({ input, verb, put }) =>
    [...eachPlaceIn(input)].map((place) => {
      // A list that starts with a verb is a call, and keeps its arguments.
      const others = verb && place.value === input && Array.isArray(input) ? [] : valuesNear(place.value, verb);
      return others.map((other) => () => put(place.put(other)));
    }),
  );
  // Each place gets its first edit before any gets a second.
  const inTurn = STRIDES.flatMap((_, i) => edited.flatMap((edits) => edits[i] ?? []));
  const near = inTurn.slice(0, MOST_NEIGHBOURS).map((make) => make());
  const replaced = script.flatMap((step, i) =>
    usual
      .filter((other) => verbOf(game, other) === verbOf(game, step))
      .map((other) => ({ ...shrunk.case, script: script.with(i, other) })),
  );
  const renamed = { ...shrunk.case, script: script.map((step) => withTextsLonger(step, verbOf(game, step))) };
  const others = [renamed, ...raised, ...longer, ...replaced].slice(0, MOST_NEIGHBOURS);
  return [...redrawnNear(game, shrunk.case), ...near, ...others];
}

/** Only the generator knows which other words may stand in a place. Equal draws may have to stay equal, as two keys do. */
function redrawnNear(game: LoadedGame, shrunk: AnyCase): AnyCase[] {
  const draws = shrunk.origin?.draws === undefined ? [] : drawsOf(shrunk).slice(0, MOST_NEIGHBOURS);
  const places = [...draws.keys()];
  const pairs = places.flatMap((i) => places.filter((j) => j > i && draws[i] === draws[j]).map((j) => [i, j]));
  const raise =
    (by: number) =>
    (chosen: number[]): [number, number[]] => [by, chosen];
  const singles = places.map((i) => [i]);
  const edits = [
    ...singles.map(raise(1)),
    ...pairs.map(raise(1)),
    ...[2, 3, 4].flatMap((by) => singles.map(raise(by))),
  ];
  return edits.slice(0, MOST_NEIGHBOURS).flatMap(([by, chosen]) => {
    const edited = drawsOf(shrunk).map((draw, i) => (chosen.includes(i) ? draw + by : draw));
    return withDrawsEdited(game, shrunk, edited) ?? [];
  });
}

function withTextsLonger(step: unknown, verb: string): unknown {
  const lengthen = (value: unknown): unknown =>
    typeof value === "string" && !(verb && value.startsWith(verb)) ? `${value}b` : value;
  return withLeaves(step, lengthen);
}

function valuesNear(value: unknown, verb: string): unknown[] {
  const near = (n: number): number[] => STRIDES.map((by) => n + by);
  if (typeof value === "number") return near(value);
  if (typeof value === "boolean") return [!value];
  if (Array.isArray(value))
    return value.length > 0
      ? [
          [...value, ...value],
          [...value, 1],
          [1, ...value],
        ]
      : [[1], ["b"]];
  if (typeof value !== "string") return [];
  if (!(verb && value.startsWith(verb))) return [`${value}b`, `b${value}`, value + value];
  return STRIDES.flatMap((_, i) => numbersInText(value).map((number) => number.put(near(number.value)[i])));
}

function withNumbersRaised(document: unknown): unknown {
  const raise = (value: unknown): unknown => {
    if (typeof value === "number") return value + 1;
    return typeof value === "string" ? value.replace(/(?<![\w.])-?\d+(?![\w.])/g, (n) => String(Number(n) + 1)) : value;
  };
  return withLeaves(document, raise);
}
