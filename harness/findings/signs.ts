/**
 * Shrinking can slip from one bug to another: a wrong maximum of negative numbers ends as a wrong maximum of the empty
 * list. So a bug is also known by its signs, which an unshrunk failure must show too. They are what stays the same in the
 * shrunk case, in the original, and in each case near the shrunk one that still fails:
 *
 * - a differing line, such as `result: -1`;
 * - a number, a word or another plain value that the case holds, or an empty list;
 * - the message of a thrown error, and the place of a throw or a crash;
 * - which lines differ at all.
 */

import { type AnyCase, SIDES, stackAt, textAt } from "../core/case.js";
import { crashPlace, masked, placeIn } from "../core/crash.js";
import { type Failure, failingStep, type Signs } from "../core/failure.js";
import { THREW, thrownMessageIn } from "../core/function-engine.js";
import type { LoadedGame } from "../core/game.js";
import { eachPlaceIn } from "../core/json-edits.js";
import { differingLines, labelOf } from "../core/lines.js";
import { takesPureFunctions } from "../core/make.js";
import { literalOf } from "../core/rich-values.js";
import { clip } from "../core/words.js";
import { withDataKeysMarked } from "./data-keys.js";
import { numbersInText, verbOf } from "./steps.js";

const MOST_LENGTH = 200;
const PLACE = " fails at ";

/** A game that words its own symptoms and traits has causes that tell more than its lines do. */
export function goesByLines(game: LoadedGame): boolean {
  return !(game.symptom && game.traits);
}

/** The signs of failures that are all of one bug. With too few examples to learn from, only the errors count. */
export function signsOf(game: LoadedGame, examples: readonly Failure[], areVaried: boolean): Signs | undefined {
  const each = examples.map((failure): Signs => {
    if (!areVaried) return { always: errorsOf(failure) };
    return { always: factsOf(game, failure), labels: labelsOf(game, failure) };
  });
  const signs = commonSigns(each);
  return signs?.always.length || signs?.labels ? signs : undefined;
}

/** The signs of a bug, from those of its findings. A finding that has none allows anything. */
export function commonSigns(all: readonly (Signs | undefined)[]): Signs | undefined {
  if (all.length === 0 || !all.every((signs) => signs !== undefined)) return undefined;
  const always = all.map((signs) => new Set(signs.always));
  const labels = all.every((signs) => signs.labels) ? new Set(all.flatMap((signs) => signs.labels ?? [])) : undefined;
  return {
    always: [...always[0]].filter((fact) => always.every((facts) => facts.has(fact))),
    labels: labels && [...labels].sort(),
  };
}

export function showsSigns(game: LoadedGame, failure: Failure, signs?: Signs): boolean {
  if (!signs) return true;
  const facts = new Set(factsOf(game, failure));
  const isListed = (label: string): boolean =>
    signs.labels?.some((known) => label === known || [".", "["].some((mark) => label.startsWith(known + mark))) ?? true;
  return signs.always.every((fact) => facts.has(fact)) && (labelsOf(game, failure) ?? []).every(isListed);
}

/** Any commit may move a line. This gives the signs the places at which the witness fails now. */
export function withPlacesOf(witness: Failure, signs?: Signs): Signs | undefined {
  if (!signs || placesIn(signs).length === 0) return signs;
  const others = signs.always.filter((fact) => !placesIn(signs).includes(fact));
  return { ...signs, always: [...placesIn({ always: errorsOf(witness) }), ...others] };
}

export function placesIn(signs?: Signs): string[] {
  return signs?.always.filter((fact) => fact.indexOf(PLACE) === 1) ?? [];
}

function errorsOf({ answers, index = 0 }: Failure): string[] {
  return answers.flatMap((answer, i) => {
    const place = "fault" in answer ? crashPlace(answer) : placeIn(stackAt(answer, index) ?? "");
    const message = thrownMessageIn(textAt(answer, index));
    return [
      ...(place ? [SIDES[i] + PLACE + place] : []),
      ...(message ? [`${SIDES[i]} throws ${clip(masked(message), MOST_LENGTH)}`] : []),
    ];
  });
}

/** For each engine, its lines that another engine lacks. */
export function ownLinesOf({ answers, index }: Failure): string[][] {
  return ownLines(answers.map((answer) => textAt(answer, index)));
}

function ownLines(texts: readonly string[]): string[][] {
  return texts.map((text) => [...new Set(texts.flatMap((other) => differingLines(text, other)[0]))]);
}

function labelsOf(game: LoadedGame, failure: Failure): string[] | undefined {
  if (failure.verdict !== "diverge") return undefined;
  const texts = failure.answers.map((answer) => textAt(answer, failure.index));
  const labels = ownLines(withDataKeysMarked(game, failure.case, texts)).flatMap((lines) => lines.map(labelOf));
  // Against a throw, every line of a value differs.
  return labels.includes(THREW) ? undefined : [...new Set(labels)];
}

function factsOf(game: LoadedGame, failure: Failure): string[] {
  const lines = ownLinesOf(failure).flatMap((own, i) =>
    own.map((line) => `${SIDES[i]} prints ${clip(line, MOST_LENGTH)}`),
  );
  const values = inputsOf(game, failure).flatMap(({ input, verb }) =>
    [...eachPlaceIn(input)].flatMap(({ value, field }) => {
      const held = typeof value === "string" && verb ? numbersInText(value).map((number) => number.value) : [];
      const isVerb = typeof value === "string" && verb !== "" && value.startsWith(verb);
      const isTelling = Array.isArray(value)
        ? value.length === 0
        : !isVerb && (value === null || typeof value !== "object");
      const where = [verb || "the input", field].filter(Boolean).join(", ");
      return (isTelling ? [value] : held).map((one) => `${where} holds ${clip(literalOf(one), MOST_LENGTH)}`);
    }),
  );
  // A broken invariant's cause is only its name.
  const verb = failure.verdict === "diverge" ? "" : verbOf(game, failingStep(failure));
  return [...errorsOf(failure), ...(verb ? [`it fails at ${verb}`] : []), ...lines, ...values];
}

type Input = { input: unknown; verb: string; put(other: unknown): AnyCase };

/** What the failing frame depends on. For a pure function, that is one input. */
export function inputsOf(game: LoadedGame, { case: whole, index }: Failure): Input[] {
  const setup: Input = { input: whole.setup, verb: "", put: (other) => ({ ...whole, setup: other }) };
  const steps = whole.script.slice(0, index).map((input, i): Input => {
    return { input, verb: verbOf(game, input), put: (other) => ({ ...whole, script: whole.script.with(i, other) }) };
  });
  return takesPureFunctions(game) ? [setup, ...steps].slice(-1) : [setup, ...steps];
}
