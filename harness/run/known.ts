import { dirname, resolve } from "node:path";
import type { Case } from "../core/case.js";
import type { Rig } from "../engines/pair.js";
import { readCase } from "../files/cases.js";
import { readChecked } from "../files/json.js";
import { type Cause, causeOf } from "../findings/cause.js";
import { failureInFresh } from "../findings/confirm.js";
import { triage } from "../findings/triage.js";

export interface Witness {
  reason: string;
  /** Its path as the file of known divergences gives it. */
  witness: string;
  case: Case;
}

export async function readKnown(file: string): Promise<Witness[]> {
  const witnesses: Witness[] = [];
  for (const { reason, witness: paths } of await readChecked(file, (schemas) => schemas.knownFile)) {
    for (const witness of [paths].flat())
      witnesses.push({ reason, witness, case: await readCase(resolve(dirname(file), witness)) });
  }
  return witnesses;
}

/** Taken from today's engines, so a witness that no longer fails excuses nothing. */
export async function causeToday(rig: Rig, witness: Case, shrinkMs: number): Promise<Cause | undefined> {
  const failure = await failureInFresh(rig, witness, rig.game.relations ?? []);
  return failure && causeOf(rig.game, await triage(rig, { case: witness, failure }, { shrinkMs }));
}
