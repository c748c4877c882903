import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { ZodType } from "zod";
import { badInput, messageOf, RigError } from "../core/errors.js";
import { jsonOf } from "../core/written.js";
import type * as schemas from "./schemas.js";

const NOT_UTF8 = "is not UTF-8 text; if it is UTF-16 or Latin-1, save it as UTF-8";

export function readText(file: string, options = { fatal: true }): string {
  try {
    return new TextDecoder("utf-8", options).decode(readFileSync(file));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_ENCODING_INVALID_ENCODED_DATA")
      throw badInput(`${file}: ${NOT_UTF8}`);
    throw badInput(`${file}: cannot be read: ${messageOf(error)}`);
  }
}

export function parseJson(text: string, where: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw badInput(`${where}: ${text.includes("\0") ? NOT_UTF8 : `not valid JSON: ${messageOf(error)}`}`);
  }
}

export function readJson(file: string): unknown {
  return parseJson(readText(file), file);
}

export function check<T>(value: unknown, schema: ZodType<T>, where: string): T {
  const checked = schema.safeParse(value);
  if (checked.success) return checked.data;
  const [{ path, message }] = checked.error.issues;
  const field = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  throw badInput([where, field.replace(/^\./, ""), message].filter(Boolean).join(": "));
}

/** The schemas are loaded on demand, because a plain run reads no file and zod is slow to import. */
export async function readChecked<T>(file: string, pick: (all: typeof schemas) => ZodType<T>): Promise<T> {
  return check(readJson(file), pick(await import("./schemas.js")), file);
}

/** Runs something that writes to this file, and names the file if it fails. */
export function writing(file: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new RigError("write", `${file}: cannot be written: ${messageOf(error)}`);
  }
}

/** The file is written whole or not at all, so that a killed run leaves no torn file. */
export function writeText(file: string, text: string | Uint8Array, part = `${file}.part`): void {
  writing(file, () => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(part, text);
    renameSync(part, file);
  });
}

export function jsonText(value: unknown): string {
  return `${jsonOf(value, 2)}\n`;
}

export function writeJson(file: string, value: unknown): void {
  writeText(file, jsonText(value));
}
