/** Carries a planted bug over to an engine that has been edited. */

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Answer } from "../core/case.js";
import type { BuiltEngine } from "../core/game.js";
import { type Bug, bugFile, plant } from "../engines/bugs.js";
import { Lineup } from "../engines/lineup.js";
import { applyEdit, type Edit } from "../engines/patch.js";
import type { Rig } from "../engines/rig.js";
import { programOf } from "../engines/spec.js";
import { readJson, readText, writeJson } from "../files/json.js";
import { movedEdits } from "./moved-edit.js";
import type { Planted } from "./planted.js";

const MOST_TRIED = 8;

/** One way to read all the edits of a bug, with the files as they leave them. */
type Reading = { edits: Edit[]; cost: number; files: Map<string, string> };

/** Writes the bug's new edits to its file, and returns them. Otherwise it returns why not. */
export async function replant(rig: Rig, bug: Planted): Promise<Edit[] | string> {
  const engine = rig.engines[bug.place].built as BuiltEngine;
  const { witness } = bug;
  if (!witness) return "it has no witness to prove a new place right";
  const readings = readingsOf(engine, bug);
  if (readings.length === 0) return "no built file has text like that of its edits";
  const answerOf = async (edits: Edit[]): Promise<Answer> => {
    const program = programOf(plant(engine, [{ ...bug, edits }]));
    const lineup = new Lineup({
      ...rig,
      engines: [{ ...rig.engines[bug.place], program, command: `${program} batch` }],
    });
    return (await lineup.ask(witness).finally(() => lineup.close())).answers[0];
  };
  const right = await answerOf([]);
  const proved: Reading[] = [];
  for (const reading of readings) {
    if (reading.cost > (proved[0]?.cost ?? reading.cost)) break;
    const answer = await answerOf(reading.edits);
    // A crash is more likely a wrong guess than the bug.
    if (!("fault" in answer) && !isDeepStrictEqual(answer, right)) proved.push(reading);
  }
  if (proved.length === 0) return "its witness does not show it in any place that is like the old one";
  if (proved.length > 1) return `its witness shows it in ${proved.length} places that are as like the old one`;
  const file = bugFile(engine, bug.name);
  writeJson(file, { ...(readJson(file) as object), edits: proved[0].edits });
  return proved[0].edits;
}

function readingsOf({ root, code, bundle }: BuiltEngine, { edits }: Bug): Reading[] {
  const folder = join(root, code);
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (name) => /\.[cm]?js$/.test(name) && join(code, name) !== join(bundle ?? ""),
  );
  let readings: Reading[] = [{ edits: [], cost: 0, files: new Map() }];
  for (const edit of edits) {
    const further = readings.flatMap(({ edits: earlier, cost, files }) => {
      const textOf = (name: string): string =>
        files.get(name) ?? (existsSync(join(folder, name)) ? readText(join(folder, name)) : "");
      const applies = "patched" in applyEdit(textOf(edit.file), edit);
      const places = applies ? [{ edit, cost: 0 }] : names.flatMap((name) => movedEdits(edit, name, textOf(name)));
      return places.flatMap((place): Reading[] => {
        const outcome = applyEdit(textOf(place.edit.file), place.edit);
        if ("problem" in outcome) return [];
        const patched = new Map(files).set(place.edit.file, outcome.patched);
        return [{ edits: [...earlier, place.edit], cost: cost + place.cost, files: patched }];
      });
    });
    readings = further.sort((x, y) => x.cost - y.cost).slice(0, MOST_TRIED);
  }
  return readings;
}
