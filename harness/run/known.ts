/** Reads the known divergences, and finds out which of their witnesses can excuse a finding in this run. */

import { hash } from "node:crypto";
import { dirname, resolve } from "node:path";
import type { AnyCase, GeneratorChoice } from "../core/case.js";
import { avoidable } from "../core/choices.js";
import { type Failure, isFault, type Match, shownTexts } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { lineSymptom, ROUNDING } from "../core/lines.js";
import { expand } from "../core/mechanics.js";
import type { Filed, KnownDivergence, KnownStatus, Pin, Progress, Since } from "../core/result.js";
import { sameSymptom } from "../core/sameness.js";
import { today } from "../core/values.js";
import { listed } from "../core/words.js";
import { jsonOf } from "../core/written.js";
import { isAtOrBefore, type Past, pastAtPin } from "../engines/past.js";
import { readCase } from "../files/cases.js";
import { pinOf, readKnownFile, witnessesOf } from "../files/known-file.js";
import { showsSigns, withPlacesOf } from "../findings/signs.js";
import type { Run } from "./context.js";
import { storedCase } from "./sources.js";

interface Witness {
  /** As the file gives it. */
  path: string;
  case: AnyCase;
  pin?: Pin;
  filed?: Filed;
}

export interface KnownEntry {
  reason: string;
  witnesses: Witness[];
  match?: Match;
  avoid: string[];
  /** The date after which it excuses nothing, and the same if that has passed. */
  until?: string;
  expired?: string;
}

export async function readKnown(file: string, game: LoadedGame, date = today()): Promise<KnownEntry[]> {
  const reading = (await readKnownFile(file)).map(async (entry, i): Promise<KnownEntry> => {
    const { reason, match, avoid = [], until } = entry;
    const witnesses = witnessesOf(entry).map(async (path): Promise<Witness> => {
      const { engines: pin, witnesses: filed } = pinOf(entry, path) ?? {};
      return { path, case: await readCase(resolve(dirname(file), path), game), pin, filed: filed?.[path] ?? undefined };
    });
    return {
      reason,
      witnesses: await Promise.all(witnesses),
      match,
      avoid: [avoid].flat().flatMap((name) => expand(game.mechanics ?? [], name, `${file}: [${i}].avoid`)),
      until,
      expired: until !== undefined && until < date ? until : undefined,
    };
  });
  return Promise.all(reading);
}

/** Two runs with one digest excuse the same findings. */
export function digestOf(entries: readonly KnownEntry[], since?: Since): string | undefined {
  if (entries.length === 0 && !since) return undefined;
  // A last day changes nothing until it has passed.
  return hash("sha1", jsonOf([entries.map(({ until: _, ...entry }) => entry), since?.commit])).slice(0, 12);
}

type InForce = Pick<Progress, "known" | "excuses" | "avoided">;

/** Replays the witnesses on this run's engines. An entry whose witnesses all pass, or fail in another way, excuses nothing. */
export async function putInForce(run: Run, entries: KnownEntry[], choice: GeneratorChoice): Promise<InForce> {
  const statuses: KnownStatus[] = [];
  const inForce: KnownDivergence[] = [];
  const toAvoid: string[] = [];
  for (const { reason, witnesses, match, avoid, until, expired } of entries) {
    const lapsed = expired && `its last day was ${expired}`;
    if (lapsed || witnesses.length === 0)
      statuses.push({
        reason,
        witness: witnesses[0]?.path ?? "",
        gone: false,
        until,
        ...(expired && { expired: true }),
        lapsed,
      });
    const tried: Tried[] = [];
    for (const witness of lapsed ? [] : witnesses) tried.push(await tryWitness(run, witness));
    for (const [i, { gone = false, lapsed: why, shows, renews }] of tried.entries())
      statuses.push({ reason, witness: witnesses[i].path, gone, until, lapsed: why, shows, renews });
    if (lapsed || (witnesses.length > 0 && !tried.some(({ stillFails }) => stillFails))) continue;
    inForce.push({ reason, match, witnesses: tried.flatMap(({ excusing }) => excusing ?? []) });
    toAvoid.push(...avoid);
  }
  const avoided = avoidable(run.rig.game, choice, toAvoid);
  const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
  return { known: statuses, excuses: unlessEmpty(inForce), avoided: unlessEmpty(avoided) };
}

type Tried = Partial<KnownStatus> & { stillFails?: boolean; excusing?: KnownDivergence["witnesses"][number] };

async function tryWitness(run: Run, { path, case: witness, pin, filed }: Witness): Promise<Tried> {
  const { rig, jobs, signal } = run;
  const { failures, discarded } = await jobs.ask("replay", storedCase(path, witness), { signal });
  if (discarded) return { lapsed: `the game now discards ${path}` };
  if (failures.length === 0) return { gone: true };
  const symptom = filed?.symptom ?? witness.origin?.symptom;
  // Another failure that its case has gained since is not what the user filed.
  const asFiled = failures.filter((one) => isAsFiled(one, symptom) && (filed?.index ?? one.index) === one.index);
  const isLast = (one: Failure): boolean => (one.index ?? witness.script.length) === witness.script.length;
  const seen = asFiled.find(isLast) ?? asFiled[0];
  if (!seen) return { lapsed: `${path} was filed for "${symptom}", and now shows "${failures[0].symptom}"` };

  const { cause, signs: shown, shrunk } = await jobs.ask("examine", { seen }, { signal });
  const shows = { symptom: seen.symptom, index: seen.index, cause, signs: shown };
  const toRenew = (why: string): Tried => ({ stillFails: true, lapsed: `${path} ${why}`, shows, renews: true });
  if (!pin) return toRenew("has no pin");
  if (symptom === undefined && !isLast(seen)) return toRenew("was pinned without its failure");
  const signs = withPlacesOf(seen, filed ? filed.signs : shown);
  if (!showsSigns(rig.game, seen, signs)) return toRenew("no longer fails as it did when it was filed");

  // Whatever is old at the ref is excused anyway. Anything else that such a witness excuses has come back since.
  const { since } = run.journal.record.progress.plan;
  if (since && (await isAtOrBefore(run, pin, since.commit))) return { stillFails: true };
  const { age, doubt, moved = [] } = await jobs.ask("age", { seen, past: await pastOf(run, pin) }, { signal });
  if (age !== "old") {
    const why = doubt
      ? `cannot be held against its pin: ${doubt}`
      : `gets another answer from ${listed(moved)} than at its pin`;
    return { ...toRenew(why), shows: filed ? undefined : shows };
  }
  // If its case shrinks further now, it may have slipped to a bug that has come since.
  const causes = filed ? [filed.cause, ...(shrunk === "not" ? [cause] : [])] : [cause];
  return { stillFails: true, shows: filed ? undefined : shows, excusing: { causes, signs, pin } };
}

/** A stored symptom may name a key that is data, not tell of rounding, lack the message or the frames of a panic, or hold frames of the rig. */
function isAsFiled(failure: Failure, symptom?: string): boolean {
  if (symptom === undefined || sameSymptom({ symptom }, failure)) return true;
  if (failure.verdict === "diverge")
    return [lineSymptom(...shownTexts(failure)), failure.symptom.replace(`: ${ROUNDING}`, "")].includes(symptom);
  if (symptom.replace(/(,| in) (replyOf|movesOf|withMoves|outcomeOf|serve)\b[^;]*/g, "") === failure.symptom)
    return true;
  return isFault(failure) && /panic|fatal error/.test(symptom) && failure.symptom.startsWith(symptom.replace(/:$/, ""));
}

const pastsByRig = new WeakMap<Run["rig"], Map<string, Past>>();

async function pastOf(run: Run, pin: Pin): Promise<Past> {
  const pasts = pastsByRig.get(run.rig) ?? new Map<string, Past>();
  const past = pasts.get(JSON.stringify(pin)) ?? (await pastAtPin(run, pin, "the known divergence's pin"));
  pastsByRig.set(run.rig, pasts.set(JSON.stringify(pin), past));
  return past;
}

/** From now on, the run's jobs excuse what the journal's known divergences do. */
export async function applyExcuses(run: Run): Promise<void> {
  const { excuses: inForce = [] } = run.journal.record.progress;
  run.excuses.patterns = inForce.map(({ reason, match }) => ({ reason, match }));
  for (const { reason, witnesses } of inForce)
    for (const { causes, signs, pin } of witnesses)
      run.excuses.witnesses.push({ reason, causes, signs, past: await pastOf(run, pin) });
}
