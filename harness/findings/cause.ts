import { hash } from "node:crypto";
import type { AnyCase } from "../core/case.js";
import { crashSignature } from "../core/crash.js";
import { answersOf, type Cause, type Failure, framesOf } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { takesPureFunctions } from "../core/generate.js";
import { inHook } from "../core/hooks.js";
import { placesIn } from "../core/json-edits.js";
import { type NumberPlace, numbersInText, verbOf } from "./steps.js";

/** A step for which more verbs than this will do only sets the scene. */
const MOST_ALTERNATIVES = 2;
/** Shrinking leaves such numbers wherever any would do. */
const PLAIN_NUMBER = 2;

/** So many traits that are not common say more of a bug than the way in which it shows. */
const TELLING_CORE = 2;

/**
 * The one test of whether a finding is of the same bug as a leader or a witness: for groups, known divergences and the
 * baseline. Shrinking can leave a trait too many but never one too few, so the finding may need more than the leader.
 */
export function sameBug(leader: Cause, finding: Cause): boolean {
  const { verdict, symptom, traits, core, alsoShows = [] } = leader;
  if (!core || !finding.core) return causeKey(leader) === causeKey(finding);
  // A leader with only common traits would take in every bug that shows as it does.
  if (verdict !== finding.verdict || (core.length === 0 && finding.core.length > 0)) return false;
  const showsAlike = [symptom, ...alsoShows].includes(finding.symptom) || finding.alsoShows?.includes(symptom);
  const needed = core.length > 0 ? core : traits;
  return (showsAlike || core.length >= TELLING_CORE) && needed.every((trait) => finding.traits.includes(trait));
}

/** The same test, where a mistake would hide a bug: one rare trait is too little to vouch for a finding that needs another too. */
export function vouchesFor(witness: Cause, finding: Cause): boolean {
  const [own, needed] = [witness, finding].map(({ core = [] }) => core.length);
  return sameBug(witness, finding) && (own >= TELLING_CORE || own === needed);
}

export function causeKey({ verdict, symptom, traits }: Cause): string {
  return JSON.stringify([verdict, symptom, traits]);
}

/** It leaves out what `sameBug` lets differ, so that it stays the same when another finding leads the group. */
export function causeId(cause: Cause): string {
  const { core = [], symptom, traits } = cause;
  const kept = {
    ...cause,
    symptom: core.length >= TELLING_CORE ? "" : symptom,
    traits: core.length > 0 ? core : traits,
  };
  return hash("sha1", causeKey(kept)).slice(0, 8);
}

const traitsByFailure = new WeakMap<Failure, string[]>();

/** What the game says that the case holds, distinct and sorted. */
export function traitsOf(game: LoadedGame, failure: Failure): string[] {
  const read = (): string[] => [...new Set(game.traits?.({ case: failure.case, frames: framesOf(failure) }))].sort();
  const traits = traitsByFailure.get(failure) ?? inHook("traits", failure.case.origin?.seed, read);
  traitsByFailure.set(failure, traits);
  return traits;
}

export interface Trials {
  /** Whether a changed case still fails as the shrunk one does. */
  stillFails(changed: AnyCase): Promise<boolean>;
  /** Steps that the generator makes. */
  usualSteps(): unknown[];
  /** The failures of the game's variations of the shrunk case. */
  variations: readonly Failure[];
}

/** Returns what a shrunk failure needs. Without `trials`, a game that has no traits gets only the verbs of its script. */
export async function causeOf(game: LoadedGame, failure: Failure, trials?: Trials): Promise<Cause> {
  const { verdict, symptom } = failure;
  // An oracle and a stack trace each name their own cause.
  const named = answersOf(failure).some((answer) => "fault" in answer && crashSignature(answer) !== "");
  if (named || verdict.startsWith("broken") || verdict === "invalid case") return { verdict, symptom, traits: [] };
  if (!game.traits) return { verdict, symptom, traits: await needsOf(game, failure, trials) };
  // A case that is not fully shrunk holds traits of every other bug, and so must match whole.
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
  for (const { value, field } of placesIn(setup)) if (value === true) needs.add(field);
  return [...needs].filter(Boolean).sort();
}

/** This verb and those that can stand in for it, sorted. */
async function verbsThatDo(
  game: LoadedGame,
  verb: string,
  put: (step: unknown) => AnyCase,
  trials: Trials,
): Promise<string[]> {
  const others = trials.usualSteps().filter((step) => verbOf(game, step) !== verb);
  const fails = await Promise.all(others.map((step) => trials.stillFails(put(step))));
  return [...new Set([verb, ...others.filter((_, i) => fails[i]).map((step) => verbOf(game, step))])].sort();
}

/** Shrinking has made each value as plain as it can be, so whatever is still odd about one is needed. */
async function valueNeeds(
  document: unknown,
  verb: string,
  put: (value: unknown) => AnyCase,
  steps: number,
  trials?: Trials,
): Promise<string[]> {
  if (!trials) return [];
  const needs: string[] = [];
  for (const place of placesIn(document)) {
    const { value } = place;
    const inText = typeof value === "string" && verb ? numbersInText(value) : [];
    const numbers: NumberPlace[] = typeof value === "number" ? [{ value, put: (other) => other }] : inText;
    for (const number of numbers.filter((found) => ![0, 1, PLAIN_NUMBER].includes(found.value))) {
      const nearby = await Promise.all(
        [1, -1].map((by) => trials.stillFails(put(place.put(number.put(number.value + by))))),
      );
      const sort = number.value < 0 ? "a negative number" : Number.isInteger(number.value) ? "" : "a fraction";
      // A small number may well be a length or a place, which the earlier steps have set.
      needs.push(nearby.includes(true) || Math.abs(number.value) <= steps ? sort : `the number ${number.value}`);
    }
    const symbols =
      typeof value === "string" && !(verb && value.startsWith(verb)) ? value.match(/[^A-Za-z\d ]/gu) : undefined;
    needs.push(
      ...(symbols ?? []).map((symbol) => (symbol > "~" ? "a character outside ASCII" : JSON.stringify(symbol))),
    );
  }
  return needs;
}
