import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Case } from "../core/case.js";
import { messageOf, UserError } from "../core/errors.js";
import { readChecked, writeJson } from "./json.js";

export const CASE_FORMAT = 1;

export async function readCase(file: string): Promise<Case> {
  const { format: _, ...read } = await readChecked(file, (schemas) => schemas.caseFile);
  return read;
}

export function writeCase(file: string, written: Case): void {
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
    throw new UserError(`${folder}: cannot be read as a folder: ${messageOf(error)}`);
  }
}
