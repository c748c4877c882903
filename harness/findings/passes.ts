import type { AnyCase, GeneratorChoice } from "../core/case.js";
import { DRAW_EDITS, type DrawEdits } from "../core/draw-edits.js";
import type { LoadedGame } from "../core/game.js";
import { JOINT_EDITS, lowerNeighbours } from "../core/joint-edits.js";
import { eachPlaceIn } from "../core/json-edits.js";
import { listsMoves } from "../core/make.js";
import { chunksOf, SCRIPT_PASSES } from "../core/script-passes.js";
import { simplerNumbers, smallerNumbers } from "../core/simpler-numbers.js";
import { recordedOf, withDraws, withDrawsEdited } from "./redraw.js";
import type { Pass } from "./shrink.js";
import { numbersInText, verbOf } from "./steps.js";

/** The `costly` passes are for when the others no longer help. */
type Shrinkable = { start: AnyCase; passes: Pass[]; costly?: Pass[] };

/** Returns the passes that suit this case, and the case as they need it. `options` are those of the call. */
export function passesFor(game: LoadedGame, start: AnyCase, options: GeneratorChoice): Shrinkable {
  const own = game.shrinkPasses;
  // A case that does not record its options may be of the call's.
  for (const tried of own || start.before ? [] : [start.origin?.options ?? {}, options]) {
    const drawn = withDraws(game, start, tried);
    if (!drawn) continue;
    // An engine picks the legal moves, so no edit of the draws drops one. The script's own passes do that.
    const forMoves = Object.values(game.engines ?? {}).some(listsMoves) ? SCRIPT_PASSES : [];
    const [plain, costly] = [[...DRAW_EDITS, lowerNeighbours], JOINT_EDITS].map((all) =>
      all.map((edits) => drawPass(game, edits)),
    );
    return { start: drawn, passes: [...forMoves, ...plain], costly };
  }
  const listed: readonly Pass[] = own ?? [...SCRIPT_PASSES, simplerValues(game)];
  const passes = [...listed, ...SCRIPT_PASSES.filter((pass) => !listed.includes(pass))];
  const plain = start.origin?.draws === undefined ? start : { ...start, origin: { ...start.origin, draws: undefined } };
  if (!start.before) return { start: plain, passes };
  return { start: plain, passes: [dropEarlierCases, ...passes.flatMap((pass) => [pass, inEarlierCases(pass)])] };
}

const dropEarlierCases: Pass = function* ({ case: shrunk }) {
  const before = shrunk.before ?? [];
  for (const [from, to] of chunksOf(before.length))
    if (to - from < before.length) yield () => ({ ...shrunk, before: before.toSpliced(from, to - from) });
};

function inEarlierCases(pass: Pass): Pass {
  return function* ({ case: shrunk }) {
    const before = shrunk.before ?? [];
    for (const [i, earlier] of before.entries()) {
      for (const candidate of pass({ case: earlier, frames: [] })) {
        const simpler = typeof candidate === "function" ? candidate() : candidate;
        if (simpler) yield { ...shrunk, before: before.with(i, simpler) };
      }
    }
  };
}

/** Shortens lists and strings, and lowers numbers, wherever they stand. Fields stay, since an engine may need them. */
function simplerValues(game: LoadedGame): Pass {
  function* simpler(document: unknown, verb: string): Generator<() => unknown> {
    for (const { value, put } of eachPlaceIn(document)) {
      // A list that starts with a verb is a call, and keeps its arguments.
      if (Array.isArray(value) && !(verb && value === document))
        for (const [from, to] of chunksOf(value.length)) yield () => put(value.toSpliced(from, to - from));
      else if (typeof value === "number") for (const smaller of simplerNumbers(value)) yield () => put(smaller);
      else if (typeof value === "bigint")
        for (const smaller of smallerNumbers(Number(BigInt.asIntN(1000, value)))) yield () => put(BigInt(smaller));
      else if (value instanceof Date)
        for (const time of simplerNumbers(value.getTime())) yield () => put(new Date(time));
      else if (value === true) yield () => put(false);
      else if (typeof value === "string") {
        for (const number of numbersInText(value))
          for (const smaller of simplerNumbers(number.value)) yield () => put(number.put(smaller));
        const letters = verb && value.startsWith(verb) ? [] : [...value];
        for (const [from, to] of chunksOf(letters.length)) yield () => put(letters.toSpliced(from, to - from).join(""));
      }
    }
  }
  return function* ({ case: shrunk }) {
    for (const setup of simpler(shrunk.setup, "")) yield () => ({ ...shrunk, setup: setup() });
    for (const [i, step] of shrunk.script.entries()) {
      for (const other of simpler(step, verbOf(game, step)))
        yield () => ({ ...shrunk, script: shrunk.script.with(i, other()) });
    }
  };
}

function drawPass(game: LoadedGame, edits: DrawEdits): Pass {
  return function* ({ case: shrunk }) {
    for (const edit of edits(recordedOf(game, shrunk))) {
      yield () => {
        const draws = edit();
        return draws && withDrawsEdited(game, shrunk, draws);
      };
    }
  };
}
