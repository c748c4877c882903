/**
 * One pure function often stands for many, as with `{ op: "parse", text }` or `["add", 1, 2]`. That word is the input's
 * operation. Another operation mostly fails through another bug, so a finding keeps its own.
 */
import type { AnyCase } from "../core/case.js";
import type { Failure } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { takesPureFunctions } from "../core/make.js";
import { sampleCases } from "./redraw.js";
import { inputsOf } from "./signs.js";
import { MOST_ALTERNATIVES } from "./steps.js";

const WORD = /^[A-Za-z_$][\w$.-]+$/;
/** A field holds the operation if it always has a word, and each word comes this often on average. */
const LEAST_REPEATS = 2.5;

type Vocabulary = { field: string; words: string[] };
const vocabularies = new WeakMap<LoadedGame["generate"], Vocabulary | undefined>();

const fieldOf = (input: unknown, field: string): unknown => (input as Record<string, unknown> | undefined)?.[field];

function vocabularyOf(game: LoadedGame): Vocabulary | undefined {
  if (!vocabularies.has(game.generate)) {
    const inputs = sampleCases(game).flatMap(({ setup, script }) => (script.length > 0 ? script.slice(0, 3) : [setup]));
    const fields = typeof inputs[0] === "object" ? Object.keys(inputs[0] ?? {}).slice(0, 10) : [];
    const all = fields.flatMap((field) => {
      const words = [...new Set(inputs.map((input) => fieldOf(input, field)))];
      const isClosed = words.length > 1 && words.length * LEAST_REPEATS <= inputs.length;
      return isClosed && words.every((word): word is string => typeof word === "string" && WORD.test(word))
        ? [{ field, words: words.sort() }]
        : [];
    });
    vocabularies.set(game.generate, all[0]);
  }
  return vocabularies.get(game.generate);
}

export function operationOf(game: LoadedGame, failure: Failure): string | undefined {
  const vocabulary = takesPureFunctions(game) && !game.traits ? vocabularyOf(game) : undefined;
  const word = vocabulary && fieldOf(inputsOf(game, failure)[0].input, vocabulary.field);
  return typeof word === "string" ? word : undefined;
}

/** Returns the operation, unless the same input fails under every one, or under too many to name. */
export async function neededOperation(
  game: LoadedGame,
  failure: Failure,
  stillFails: (changed: AnyCase) => Promise<boolean>,
): Promise<string | undefined> {
  const own = operationOf(game, failure);
  if (own === undefined) return undefined;
  const [{ field, words }, [{ input, put }]] = [vocabularyOf(game) as Vocabulary, inputsOf(game, failure)];
  let failing = 1;
  for (const word of words.filter((other) => other !== own)) {
    const other = Object.assign(Array.isArray(input) ? [...input] : { ...(input as object) }, { [field]: word });
    failing += Number(await stillFails(put(other)));
    if (failing > MOST_ALTERNATIVES || failing === words.length) return undefined;
  }
  return own;
}
