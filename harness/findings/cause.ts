import { hash } from "node:crypto";
import type { AnyCase } from "../core/case.js";
import { crashSignature } from "../core/crash.js";
import { type Cause, type Failure, framesOf } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { inHook } from "../core/hooks.js";
import { eachPlaceIn } from "../core/json-edits.js";
import { takesPureFunctions } from "../core/make.js";
import { causeKey, TELLING_CORE } from "../core/sameness.js";
import { type NumberPlace, numbersInText, verbOf } from "./steps.js";

/** If more verbs than this can stand in for a step, the step only prepares the state, and is no part of the cause. */
const MOST_ALTERNATIVES = 2;
/** Shrinking lowers a number to this or less wherever its value does not matter. */
const PLAIN_NUMBER = 2;

/** The id of a group with this cause. It leaves out what `sameCause` lets differ, so it stays when another finding leads. */
export function causeId(cause: Cause): string {
  const { verdict, core = [], symptom, traits } = cause;
  // How far a hang shrinks depends on the clock, so its traits stay out too.
  const needs = verdict === "hang" ? [] : core.length > 0 ? core : traits;
  const kept = { verdict, symptom: core.length >= TELLING_CORE ? "" : symptom, traits: needs };
  return hash("sha1", causeKey(kept)).slice(0, 8);
}

const traitsByFailure = new WeakMap<Failure, string[]>();

/** What the game says that the case holds, distinct and sorted. */
export function traitsOf(game: LoadedGame, failure: Failure): string[] {
  const read = (): string[] => [...new Set(game.traits?.({ case: failure.case, frames: framesOf(failure) }))].sort();
  const traits = traitsByFailure.get(failure) ?? inHook("traits", failure.case.origin, read);
  traitsByFailure.set(failure, traits);
  return traits;
}

export interface Trials {
  /** Whether a changed case still fails as the shrunk one does. */
  stillFails(changed: AnyCase): Promise<boolean>;
  /** Steps that the generator makes. */
  usualSteps(): Promise<unknown[]>;
  /** The failures of the game's variations of the shrunk case. */
  variations: readonly Failure[];
}

/** Returns what a shrunk failure needs. Without `trials`, a game that has no traits gets only the verbs of its script. */
export async function causeOf(game: LoadedGame, failure: Failure, trials?: Trials): Promise<Cause> {
  const { verdict, symptom } = failure;
  // A broken oracle and a crash with a stack need no traits: the oracle's name or the stack tells the bug.
  const named = failure.answers.some((answer) => "fault" in answer && crashSignature(answer) !== "");
  if (named || verdict.startsWith("broken") || verdict === "invalid case") return { verdict, symptom, traits: [] };
  if (!game.traits) return { verdict, symptom, traits: await needsOf(game, failure, trials) };
  // A case that is not fully shrunk holds traits of other bugs too. With no `core`, its cause matches only an equal one.
  if (!trials) return { verdict, symptom, traits: traitsOf(game, failure) };

  // A variation may fail through another bug, so it counts only if it keeps either the symptom or the rare traits.
  const varied = trials.variations.filter((other) => other.verdict === verdict);
  const standIns = varied.filter((other) => other.symptom === symptom).map((other) => traitsOf(game, other));
  const traits = traitsOf(game, failure).filter((trait) => standIns.every((other) => other.includes(trait)));
  const core = traits.filter((trait) => !game.commonTraits?.includes(trait));
  const kin = varied.filter((other) => core.length > 0 && core.every((trait) => traitsOf(game, other).includes(trait)));
  const alsoShows = [...new Set(kin.map((other) => other.symptom))].filter((other) => other !== symptom).sort();
  return { verdict, symptom, traits, core, alsoShows };
}

/** Varies each part of the case, and keeps what cannot be varied. */
async function needsOf(game: LoadedGame, { case: shrunk, index }: Failure, trials?: Trials): Promise<string[]> {
  const { setup, script } = shrunk;
  const needs = new Set<string>();
  for (const [i, step] of script.slice(0, index).entries()) {
    const verb = verbOf(game, step);
    const put = (other: unknown): AnyCase => ({ ...shrunk, script: script.with(i, other) });
    const isLast = i === (index ?? script.length) - 1;
    const verbs = !isLast && verb && trials ? await verbsThatDo(game, verb, put, trials) : [verb];
    if (verbs.length > MOST_ALTERNATIVES) continue;
    needs.add(verbs.join(" or "));
    for (const need of await valueNeeds(step, verb, put, script.length, trials)) needs.add(need);
  }
  if (script.length === 0 && takesPureFunctions(game))
    for (const need of await valueNeeds(setup, "", (other) => ({ ...shrunk, setup: other }), 0, trials))
      needs.add(need);
  for (const { value, field } of eachPlaceIn(setup)) if (value === true) needs.add(field);
  return [...needs].filter(Boolean).sort();
}

/** Returns the shrunk case with this value in place of one step, or of the setup. */
type Put = (value: unknown) => AnyCase;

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
async function valueNeeds(input: unknown, verb: string, put: Put, steps: number, trials?: Trials): Promise<string[]> {
  if (!trials) return [];
  const needs: string[] = [];
  for (const place of eachPlaceIn(input)) {
    const { value } = place;
    const inText = typeof value === "string" && verb ? numbersInText(value) : [];
    const numbers: NumberPlace[] = typeof value === "number" ? [{ value, put: (other) => other }] : inText;
    for (const number of numbers.filter((found) => ![0, 1, PLAIN_NUMBER].includes(found.value))) {
      const failsWith = (by: number): Promise<boolean> =>
        trials.stillFails(put(place.put(number.put(number.value + by))));
      const isExact = !(await failsWith(1)) && !(await failsWith(-1));
      const sort = number.value < 0 ? "a negative number" : Number.isInteger(number.value) ? "" : "a fraction";
      // A small number may well be a length or a place, which the earlier steps have set.
      needs.push(isExact && Math.abs(number.value) > steps ? `the number ${number.value}` : sort);
    }
    const symbols =
      typeof value === "string" && !(verb && value.startsWith(verb)) ? value.match(/[^A-Za-z\d ]/gu) : undefined;
    for (const symbol of new Set(symbols))
      needs.push(symbol > "~" ? "a character outside ASCII" : JSON.stringify(symbol));
  }
  return needs;
}
