/**
 * A case as it is written: to a file, to an engine or to another thread. Its values stand in their plain forms, and
 * `valueTypes` names those that JSON lacks. A case without that field is plain JSON.
 */
import type { AnyCase } from "./case.js";
import { copyOfJson, plainFormOf, revived, UNDEFINED_FIELD, type ValueTypes } from "./plain-form.js";
import { isPlainObject } from "./rich-values.js";

type Inputs = Pick<AnyCase, "setup" | "script" | "before" | "keepsUndefined">;
export type Written<C = AnyCase> = C & { valueTypes?: ValueTypes };

const hasUndefinedField = (types: ValueTypes = {}): boolean =>
  Object.values(types).some((type) => type.startsWith(UNDEFINED_FIELD));

/** It throws `Uncarried` if the case holds a value with no plain form. */
export function writtenCase<C extends Inputs>(given: C): Written<C> {
  const { setup, script, before, keepsUndefined } = given;
  const form = plainFormOf({ setup: setup ?? null, script }, keepsUndefined);
  // The setup is no field that JSON may leave out.
  const [plain, types] = [form.plain, setup === undefined ? { "/setup": "undefined", ...form.types } : form.types];
  if (!types && !before && !keepsUndefined) return given;
  const { keepsUndefined: _, ...kept } = { ...given, ...(plain as Inputs) };
  return { ...kept, ...(before && { before: before.map(writtenCase) }), ...(types && { valueTypes: types }) } as C;
}

/** It throws `Uncarried` if a type does not fit its value. */
export function revivedCase<C extends Inputs>(written: Written<C>): C {
  if (!written.valueTypes && !written.before) return written;
  const { valueTypes = {}, ...rest } = written;
  const { setup, script, before } = rest;
  return {
    ...rest,
    ...(revived({ setup, script }, valueTypes) as Inputs),
    ...(before && { before: before.map(revivedCase) }),
    ...(hasUndefinedField(valueTypes) && { keepsUndefined: true }),
  } as C;
}

/** Marks a case that has a field which is `undefined`, so that the field reaches the engines. */
export function keepingUndefined<C extends Inputs>(given: C): C {
  const { types } = plainFormOf({ setup: given.setup ?? null, script: given.script }, true);
  return hasUndefinedField(types) ? { ...given, keepsUndefined: true } : given;
}

/** The case with inputs that share nothing with the given ones. */
export function withCopiedInputs<C extends Inputs>(given: C): C {
  const written = writtenCase(given);
  return revivedCase(
    Object.assign({}, written, { setup: copyOfJson(written.setup), script: copyOfJson(written.script) }),
  );
}

/** What the engines get of a case. */
export function inputsOnly({ setup, script, keepsUndefined }: Inputs): AnyCase {
  return { setup, script, ...(keepsUndefined && { keepsUndefined }) };
}

/** For any data of the rig, such as a failure or a result: the same with each case in it written, or revived. */
export const withCasesWritten = <T>(data: T): T => withCases(data, writtenCase) as T;
export const withCasesRevived = <T>(data: T): T => withCases(data, revivedCase) as T;

/** What holds no changed case is not copied, so the recipes of a lot still share their options. */
function withCases(data: unknown, change: (found: AnyCase) => AnyCase): unknown {
  if (Array.isArray(data)) {
    const items = typeof data[0] === "object" ? data.map((item) => withCases(item, change)) : data;
    return items.every((item, i) => item === data[i]) ? data : items;
  }
  if (!isPlainObject(data)) return data;
  if ("setup" in data && Array.isArray(data.script)) return change(data as unknown as AnyCase);
  const fields = Object.keys(data).flatMap((key) => {
    const inner = withCases(data[key], change);
    return Object.is(inner, data[key]) ? [] : [[key, inner]];
  });
  return fields.length > 0 ? { ...data, ...Object.fromEntries(fields) } : data;
}

export function jsonOf(data: unknown, indent?: number): string {
  return JSON.stringify(withCasesWritten(data), null, indent);
}
