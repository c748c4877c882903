import { hash } from "node:crypto";
import { dirname, resolve } from "node:path";
import type { AnyCase } from "../core/case.js";
import type { Excuse, Match } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { expand } from "../core/mechanics.js";
import type { KnownStatus } from "../core/result.js";
import { today } from "../core/values.js";
import { readCase } from "../files/cases.js";
import { readChecked } from "../files/json.js";
import type { Job } from "./job.js";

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

export interface InForce {
  excuses: Excuse[];
  avoided: string[];
  statuses: KnownStatus[];
}

/** Replays the witnesses on tonight's engines. One that no longer fails, or fails another way, excuses nothing. */
export async function putInForce(entries: readonly KnownEntry[], job: Job): Promise<InForce> {
  const inForce: InForce = { excuses: [], avoided: [], statuses: [] };
  for (const { reason, witnesses, match, avoid, expired } of entries) {
    const excuse: Excuse = { reason, match, causes: [] };
    const lapsed = expired && `its last day was ${expired}`;
    if (lapsed || witnesses.length === 0)
      inForce.statuses.push({ reason, witness: witnesses[0]?.path ?? "", gone: false, lapsed });
    for (const { path, case: shown } of lapsed ? [] : witnesses) {
      const examined = await job.witness(shown);
      const filed = shown.origin?.symptom;
      const changed =
        examined.length > 0 && filed !== undefined && !examined.some(({ firstSeen }) => firstSeen === filed);
      if (!changed) excuse.causes.push(...examined.map(({ cause }) => cause));
      const why = changed ? `${path} was filed for "${filed}", and now shows "${examined[0].firstSeen}"` : undefined;
      inForce.statuses.push({ reason, witness: path, gone: examined.length === 0, lapsed: why });
    }
    if (lapsed || (witnesses.length > 0 && excuse.causes.length === 0)) continue;
    inForce.excuses.push(excuse);
    inForce.avoided = [...new Set([...inForce.avoided, ...avoid])];
  }
  return inForce;
}
