/** Carries a planted bug over to an engine that has been edited. */

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { textAt } from "../core/case.js";
import { RigError } from "../core/errors.js";
import type { BuiltEngine } from "../core/game.js";
import { type Bug, bugFile, plant } from "../engines/bugs.js";
import { git } from "../engines/git.js";
import { Lineup } from "../engines/lineup.js";
import { applyEdit, type Edit } from "../engines/patch.js";
import type { EngineChoices } from "../engines/resolve.js";
import type { EngineSpec, Rig } from "../engines/rig.js";
import { programOf } from "../engines/spec.js";
import { readJson, readText, writeJson } from "../files/json.js";
import { movedEdits } from "./moved-edit.js";
import type { Planted } from "./planted.js";

const MOST_TRIED = 8;
const FAULT = "a crash or a hang";

/** One way to read all the edits of a bug, with the files as they leave them. */
type Reading = { edits: Edit[]; cost: number; files: Map<string, string> };

export interface Replanted {
  edits: Edit[];
  /** Whether the witness gives what it gave when the bug last applied. Otherwise it only shows some bug. */
  isAsBefore: boolean;
}

/** Writes the bug's new edits to its file. Otherwise it returns why not. */
export async function replant(rig: Rig, choices: EngineChoices, bug: Planted): Promise<Replanted | string> {
  const [spec, { witness }] = [rig.engines[bug.place], bug];
  const engine = spec.built as BuiltEngine;
  if (!witness) return "it has no witness to prove a new place right";
  const readings = readingsOf(engine, bug);
  if (readings.length === 0) return "no built file has text like that of its edits";
  const answerOf = async (tried: EngineSpec): Promise<string> => {
    const lineup = new Lineup({ ...rig, engines: [tried] });
    const [answer] = (await lineup.ask(witness).finally(() => lineup.close())).answers;
    return "frames" in answer ? JSON.stringify(answer.frames) : "error" in answer ? textAt(answer) : FAULT;
  };
  const right = await answerOf(spec);
  const [was, wasWrong] = await Promise.all((await lastApplied(choices, engine, bug)).map(answerOf));
  const isAsBefore = was === right;
  const proved: Reading[] = [];
  for (const reading of readings) {
    if (proved.length > 0 && (isAsBefore || reading.cost > proved[0].cost)) break;
    const program = programOf(plant(engine, [{ ...bug, edits: reading.edits }]));
    const answer = await answerOf({ ...spec, program, command: `${program} batch` });
    // A crash is more likely a wrong guess than the bug.
    if (answer !== right && answer !== FAULT && (!isAsBefore || answer === wasWrong)) proved.push(reading);
  }
  if (proved.length === 0) return "its witness does not show it in any place that is like the old one";
  if (proved.length > 1) return `its witness shows it in ${proved.length} places that are as like the old one`;
  const [file, { edits }] = [bugFile(engine, bug.name), proved[0]];
  writeJson(file, { ...(readJson(file) as object), edits });
  return { edits, isAsBefore };
}

/** The engine without the bug and with it, at the last commit or else at the one that wrote the bug. Nothing, if neither builds. */
async function lastApplied(
  choices: EngineChoices,
  engine: BuiltEngine,
  { place, name }: Planted,
): Promise<EngineSpec[]> {
  for (const paths of [[], [bugFile(engine, name)]]) {
    try {
      const commit = (await git(engine.root, "log", "-1", "--format=%H", "--", ...paths)).trim();
      if (commit) return [await choices.at(place, commit), await choices.at(place, commit, [name])];
    } catch (error) {
      if (!(error instanceof RigError)) throw error;
    }
  }
  return [];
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
