import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { AnyCase } from "../core/case.js";
import { badInput, messageOf } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { carried } from "../core/make.js";
import { Uncarried } from "../core/plain-form.js";
import { clip } from "../core/words.js";
import { revivedCase } from "../core/written.js";
import { check, jsonText, parseJson, readText, writeText } from "./json.js";

export const CASE_FORMAT = 1;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|[-\d][\d.eE+-]*/g;

type Checker = Pick<Game<unknown>, "checkCase" | "engines">;

/** Whether an argument is a case itself, as JSON, and no path. */
export function isInlineCase(source: string): boolean {
  return source.trimStart().startsWith("{") && !existsSync(source);
}

/** `source` is a file's path, or the text of one. */
export async function readCase(source: string, game?: Checker): Promise<AnyCase> {
  const [file, text] = isInlineCase(source) ? ["the case", source] : [source, readText(source)];
  const given = parseJson(text, file);
  const rounded = text.match(STRING_OR_NUMBER)?.find(isRounded);
  if (rounded)
    throw badInput(`${file}: ${clip(rounded, 40)} would reach the engines as ${+rounded}; write it as a string`);
  return checkedCase(given, file, game);
}

function isRounded(word: string): boolean {
  return Math.abs(+word) === Number.POSITIVE_INFINITY || (/^-?\d{16,}$/.test(word) && String(+word) !== word);
}

/** A case as a person may type it. As with a generated one, its setup or its script may be left out. */
export async function checkedCase(given: unknown, where: string, game: Checker = {}): Promise<AnyCase> {
  const { format: _, script = [], ...rest } = check(given, (await import("./schemas.js")).caseFile, where);
  const meant = Object.keys(rest).find(
    (key) => /^(setup|scripts?|steps|expect(ed|s)?)$/i.test(key) && key !== "expect" && key !== "setup",
  );
  if (meant && !Object.hasOwn(given as object, "format"))
    throw badInput(`${where}: ${meant}: is no field of a case, which has "setup", "script" and "expect"`);
  const wrong = (why: string): Error => badInput(`${where}: ${why}, which no engine can be given`);
  const read = carried(game, revivedAt(where, { setup: null, script, ...rest } as AnyCase), wrong);
  const problem = game.checkCase?.(read);
  if (problem) throw badInput(`${where}: ${problem}`);
  return read;
}

function revivedAt(where: string, written: AnyCase): AnyCase {
  try {
    return revivedCase(written);
  } catch (error) {
    throw error instanceof Uncarried ? badInput(`${where}: valueTypes: ${error.message}`) : error;
  }
}

export function caseText(written: AnyCase): string {
  return jsonText({ format: CASE_FORMAT, ...written });
}

export function writeCase(file: string, written: AnyCase): void {
  writeText(file, caseText(written));
}

/** The paths of a folder's files with that ending in any letter case, sorted. Hidden files, such as macOS's `._` twins, are passed over. */
export function filesIn(folder: string, ending: string, { recursive = false } = {}): string[] {
  try {
    return readdirSync(folder, { recursive, encoding: "utf8" })
      .filter((name) => name.toLowerCase().endsWith(ending) && !/(^|\/)\./.test(name))
      .sort()
      .map((name) => join(folder, name))
      .filter((path) => !statSync(path).isDirectory());
  } catch (error) {
    throw badInput(`${folder}: cannot be read as a folder: ${messageOf(error)}`);
  }
}
