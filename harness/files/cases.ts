import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { AnyCase } from "../core/case.js";
import { badInput, messageOf } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { readChecked, writeJson } from "./json.js";

export const CASE_FORMAT = 1;

export async function readCase(file: string, game?: Pick<Game, "checkCase">): Promise<AnyCase> {
  const { format: _, ...read } = await readChecked(file, (schemas) => schemas.caseFile);
  const problem = game?.checkCase?.(read);
  if (problem) throw badInput(`${file}: ${problem}`);
  return read;
}

export function writeCase(file: string, written: AnyCase): void {
  writeJson(file, { format: CASE_FORMAT, ...written });
}

/** The paths of a folder's files with that ending, sorted. */
export function filesIn(folder: string, ending: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => name.endsWith(ending))
      .sort()
      .map((name) => join(folder, name));
  } catch (error) {
    throw badInput(`${folder}: cannot be read as a folder: ${messageOf(error)}`);
  }
}
