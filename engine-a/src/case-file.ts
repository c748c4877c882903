// The shape of a case file (CLI-7).
import * as detail from "./detail.js";
import { Invalid } from "./errors.js";
import { isObject, objectAt } from "./shape.js";

export interface Case {
  /** Not checked here, because an invalid level in `before` does not spoil the file. */
  setup: unknown;
  script: string[];
}

export interface CaseFile extends Case {
  before: Case[];
}

export function isCaseFile(value: unknown): value is Record<string, unknown> {
  return isObject(value) && Object.hasOwn(value, "setup");
}

/** A list that is left out is empty. `null` is no list. */
function optionalList<Item>(value: unknown, path: string, read: (item: unknown, path: string) => Item): Item[] {
  if (value === undefined) return [];
  if (!Array.isArray(value)) throw new Invalid(detail.notAnyList(path, value));
  return value.map((item, index) => read(item, detail.at(path, index)));
}

function readLine(value: unknown, path: string): string {
  if (typeof value !== "string" || value.includes("\n")) throw new Invalid(detail.notLine(path, value));
  return value;
}

function readCase(value: unknown, path: string): Case {
  const object = objectAt(value, path);
  if (!Object.hasOwn(object, "setup")) throw new Invalid(detail.missingField(path, "setup"));
  return { setup: object.setup, script: optionalList(object.script, detail.at(path, "script"), readLine) };
}

/** Throws `Invalid`. Other fields are ignored. */
export function readCaseFile(value: Record<string, unknown>): CaseFile {
  return { ...readCase(value, detail.TOP), before: optionalList(value.before, "before", readCase) };
}
