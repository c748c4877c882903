import { hash } from "node:crypto";
import { crashSignature } from "../core/crash.js";
import { type Cause, type Failure, framesOf } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { inHook } from "../core/hooks.js";
import { causeKey, TELLING_CORE } from "../core/sameness.js";
import { needsOf, type Trials } from "./needs.js";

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

/** `variations` has the failures of the game's variations of the shrunk case. */
type Varied = Trials & { variations: readonly Failure[] };

/** Returns what a shrunk failure needs. Without `trials`, a game that has no traits gets only the verbs of its script. */
export async function causeOf(game: LoadedGame, failure: Failure, trials?: Varied): Promise<Cause> {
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
