import { Cause } from "./causes.js";
import { fault } from "./faults.js";
import { type Fields, isObject, object, string } from "./fields.js";

export interface Case {
  /** Checked only when it is loaded, since an earlier case may have an invalid level. */
  readonly setup: unknown;
  readonly script: readonly string[];
}

export interface CaseFile extends Case {
  readonly before: readonly Case[];
}

/** CLI-7: no level has the field `setup`. */
export function isCaseFile(value: unknown): value is Fields {
  return isObject(value) && value.setup !== undefined;
}

function anyListOrEmpty(fields: Fields, key: string): readonly unknown[] {
  const { [key]: value = [] } = fields;
  if (!Array.isArray(value)) throw fault(fields, key, Cause.NotList);
  return value;
}

function readLine(script: readonly unknown[], index: number): string {
  const line = string(script, index);
  if (line.includes("\n")) throw fault(script, index, Cause.LineFeed);
  return line;
}

function readCase(fields: Fields): Case {
  if (fields.setup === undefined) throw fault(fields, "setup", Cause.NoSetup);
  const script = anyListOrEmpty(fields, "script");
  return { setup: fields.setup, script: script.map((_, index) => readLine(script, index)) };
}

/** Checks all but the levels, and ignores other fields. Throws Invalid. */
export function readCaseFile(fields: Fields): CaseFile {
  const before = anyListOrEmpty(fields, "before");
  return { ...readCase(fields), before: before.map((_, index) => readCase(object(before, index))) };
}
