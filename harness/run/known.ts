import { hash } from "node:crypto";
import { dirname, resolve } from "node:path";
import type { AnyCase, GeneratorChoice } from "../core/case.js";
import { avoidable } from "../core/choices.js";
import type { Cause, KnownDivergence, Match } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { expand } from "../core/mechanics.js";
import type { KnownStatus, Progress } from "../core/result.js";
import { sameSymptom } from "../core/sameness.js";
import { today } from "../core/values.js";
import { readCase } from "../files/cases.js";
import { readChecked } from "../files/json.js";
import type { Run } from "./context.js";
import { storedCase } from "./sources.js";

export interface KnownEntry {
  reason: string;
  /** Each with its path as the file gives it. */
  witnesses: { path: string; case: AnyCase }[];
  match?: Match;
  avoid: string[];
  /** The date after which it excuses nothing, if that has passed. */
  expired?: string;
}

export async function readKnown(file: string, game: LoadedGame): Promise<KnownEntry[]> {
  const entries = await readChecked(file, (schemas) => schemas.knownFile);
  return Promise.all(
    entries.map(async ({ reason, witness = [], match, avoid = [], until }, i) => ({
      reason,
      witnesses: await Promise.all(
        [witness].flat().map(async (path) => ({ path, case: await readCase(resolve(dirname(file), path), game) })),
      ),
      match,
      avoid: [avoid].flat().flatMap((name) => expand(game.mechanics ?? [], name, `${file}: [${i}].avoid`)),
      expired: until !== undefined && until < today() ? until : undefined,
    })),
  );
}

export function digestOf(entries: readonly KnownEntry[]): string | undefined {
  return entries.length === 0 ? undefined : hash("sha1", JSON.stringify(entries)).slice(0, 12);
}

type InForce = Pick<Progress, "known" | "excuses" | "avoided">;

/** Replays the witnesses on this run's engines. One that no longer fails, or fails another way, excuses nothing. */
export async function putInForce(run: Run, entries: KnownEntry[], choice: GeneratorChoice): Promise<InForce> {
  const { rig, jobs, signal } = run;
  const statuses: KnownStatus[] = [];
  const inForce: KnownDivergence[] = [];
  const toAvoid: string[] = [];
  for (const { reason, witnesses, match, avoid, expired } of entries) {
    const causes: Cause[] = [];
    const lapsed = expired && `its last day was ${expired}`;
    if (lapsed || witnesses.length === 0)
      statuses.push({ reason, witness: witnesses[0]?.path ?? "", gone: false, lapsed });
    for (const { path, case: witness } of lapsed ? [] : witnesses) {
      const shown = await jobs.ask("replay", storedCase(path, witness), { signal });
      const filed = witness.origin?.symptom;
      // Another failure that its case has gained since is not what the user filed.
      const asFiled = shown.filter((one) => filed === undefined || sameSymptom({ symptom: filed }, one));
      const changed = shown.length > 0 && asFiled.length === 0;
      for (const seen of asFiled) causes.push((await jobs.ask("examine", { seen }, { signal })).cause);
      const why = changed ? `${path} was filed for "${filed}", and now shows "${shown[0].symptom}"` : undefined;
      statuses.push({ reason, witness: path, gone: shown.length === 0, lapsed: why });
    }
    if (lapsed || (witnesses.length > 0 && causes.length === 0)) continue;
    inForce.push({ reason, match, causes });
    toAvoid.push(...avoid);
  }
  const avoided = avoidable(rig.game, choice, toAvoid);
  const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
  return { known: statuses, excuses: unlessEmpty(inForce), avoided: unlessEmpty(avoided) };
}
