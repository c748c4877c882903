/** The traits of a shrunk case in a game that names none. Each part of the case is varied, and what cannot be is needed. */

import { type AnyCase, textAt } from "../core/case.js";
import { masked } from "../core/crash.js";
import type { Failure } from "../core/failure.js";
import { thrownMessageIn } from "../core/function-engine.js";
import type { LoadedGame } from "../core/game.js";
import { eachPlaceIn } from "../core/json-edits.js";
import { ROUNDING } from "../core/lines.js";
import { takesPureFunctions } from "../core/make.js";
import { isPlainObject, literalOf } from "../core/rich-values.js";
import { clip } from "../core/words.js";
import { classOf, isOdd, stringsIn, stringsOf, symbolsIn } from "./contents.js";
import { neededDraws } from "./needed-draws.js";
import { neededOperation, operationOf } from "./operations.js";
import { MOST_ALTERNATIVES, type NumberPlace, numbersInText, verbOf, verbsOf } from "./steps.js";

/** Shrinking lowers a number to one of these wherever its value does not matter. */
const PLAIN_NUMBERS = [0, 1, 2];
/** A number is needed exactly if the case passes with each of these added to its last digit. */
const NUDGES = [1, -1, 2, -2, 3, -3];
const MOST_NAMED = 40;
const EXACT = "the number ";

export interface Trials {
  /** Whether a changed case still fails as the shrunk one does, and whether it does so in all but the details. */
  stillFails(changed: AnyCase): Promise<boolean>;
  failsAlike(changed: AnyCase): Promise<boolean>;
  /** Steps that the generator makes. */
  usualSteps(): Promise<unknown[]>;
  /** What the case was shown to need before its numbers were lowered. */
  coincidences: readonly string[];
}

/** Returns the shrunk case with this value in place of one step, or of the setup. */
type Put = (value: unknown) => AnyCase;

export async function needsOf(game: LoadedGame, failure: Failure, trials?: Trials): Promise<string[]> {
  const { case: shrunk, index } = failure;
  const { setup, script } = shrunk;
  const needs: (string | undefined)[] = [];
  const texts: string[] = [];
  const addValue = async (input: unknown, verb: string, put: Put): Promise<void> => {
    if (trials && !failure.symptom.includes(ROUNDING))
      needs.push(...(await valueNeeds(input, verb, put, script.length, trials)));
    texts.push(
      ...stringsOf(input)
        .filter((text) => !(verb && text.startsWith(verb)))
        .flatMap(symbolsIn),
    );
  };
  for (const [i, step] of script.slice(0, index).entries()) {
    const verb = verbOf(game, step);
    const put: Put = (other) => ({ ...shrunk, script: script.with(i, other) });
    const isLast = i === (index ?? script.length) - 1;
    const verbs = !isLast && verb && trials ? await verbsThatDo(game, verb, put, trials) : [verb];
    if (verbs.length > MOST_ALTERNATIVES) continue;
    needs.push(verbs.join(" or "));
    await addValue(step, verb, put);
  }
  if (script.length === 0 && takesPureFunctions(game))
    await addValue(setup, "", (other) => ({ ...shrunk, setup: other }));
  for (const { value, field } of eachPlaceIn(setup)) if (value === true) needs.push(field);
  if (trials) {
    const verbs = [...verbsOf(game, shrunk), operationOf(game, failure)];
    const drawn =
      shrunk.origin?.draws === undefined ? texts : (await neededDraws(game, shrunk, trials.failsAlike)).texts;
    const isVerb = (text: string): boolean => verbs.some((verb) => verb && text.split(" ")[0] === verb);
    needs.push(...drawn.filter((text) => !isVerb(text)).map(nameOfText), ...errorNeeds(failure));
    if (!failure.symptom.includes(ROUNDING)) needs.push(...trials.coincidences);
  }
  needs.push(trials ? await neededOperation(game, failure, trials.stillFails) : operationOf(game, failure));
  return [...new Set(needs.filter((need): need is string => Boolean(need)))].sort();
}

function nameOfText(text: string): string {
  return classOf(text) ?? JSON.stringify(clip(text, MOST_NAMED));
}

/** The start of each thrown message, up to where it may hold the case's own text. */
function errorNeeds({ answers, index, case: shrunk }: Failure): string[] {
  const own = new Set(stringsIn(shrunk).match(/\w+/g));
  const messages = answers.map((answer) => thrownMessageIn(textAt(answer, index)));
  return (new Set(messages).size > 1 ? messages : []).flatMap((message = "") => {
    const words = masked(message).split(/[:'(]/)[0].match(/\S+/g) ?? [];
    const fixed = words.filter((word) => word.length < 3 || !own.has(word)).join(" ");
    return fixed ? [`the error "${clip(fixed, MOST_NAMED)}"`] : [];
  });
}

/** This verb and those that can stand in for it, sorted. The search ends once there are too many to matter. */
async function verbsThatDo(game: LoadedGame, verb: string, put: Put, trials: Trials): Promise<string[]> {
  const verbs = new Set([verb]);
  for (const step of await trials.usualSteps()) {
    if (verbs.size > MOST_ALTERNATIVES) break;
    if (!verbs.has(verbOf(game, step)) && (await trials.stillFails(put(step)))) verbs.add(verbOf(game, step));
  }
  return [...verbs].sort();
}

/** Shrinking has made each value as plain as it can be, so whatever is still odd about one is needed. */
async function valueNeeds(input: unknown, verb: string, put: Put, steps: number, trials: Trials): Promise<string[]> {
  const needs: string[] = [];
  for (const place of eachPlaceIn(input)) {
    const { value } = place;
    if (isOdd(value)) {
      const plain = value instanceof Date ? new Date(0) : 1;
      if (!(await trials.stillFails(put(place.put(plain)))))
        needs.push(literalOf(value).replace(/-?Infinity/, "an infinity"));
      continue;
    }
    if (isPlainObject(value) && Object.hasOwn(value, "__proto__")) needs.push('the key "__proto__"');
    const inText = typeof value === "string" && verb ? numbersInText(value) : [];
    const numbers: NumberPlace[] = typeof value === "number" ? [{ value, put: (other) => other }] : inText;
    for (const { value: n, put: asValue } of numbers.filter((found) => !PLAIN_NUMBERS.includes(found.value))) {
      // A small number may well be a length or a place, which the earlier steps have set.
      let isExact = Math.abs(n) > steps;
      for (const other of nudged(n)) isExact &&= !(await trials.stillFails(put(place.put(asValue(other)))));
      needs.push(isExact ? EXACT + n : Number.isInteger(n) ? (n < 0 ? "a negative number" : "") : "a fraction");
    }
  }
  // Numbers that are all exact are mostly tied to each other, and other such numbers would do.
  const exact = new Set(needs.filter((need) => need.startsWith(EXACT)));
  return exact.size > 1 ? [...needs.filter((need) => !exact.has(need)), "numbers that fit together"] : needs;
}

function nudged(value: number): number[] {
  if (Number.isInteger(value)) return NUDGES.map((by) => value + by);
  const [digits, exponent] = value.toExponential().split("e");
  const last = Number(exponent) - (digits.split(".")[1]?.length ?? 0);
  return NUDGES.map((by) => Number(`${BigInt(digits.replace(".", "")) + BigInt(by)}e${last}`));
}
