import { Cause } from "./causes.js";
import { fault, type Key, notList, notOneOf, notWhole } from "./faults.js";

// Each reader takes a field by its holder and key, and returns it checked or throws Invalid.

export type Fields = Readonly<Record<string, unknown>>;
export type Holder = Fields | readonly unknown[];

export function valueAt(holder: Holder, key: Key): unknown {
  return (holder as Fields)[key];
}

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isWhole(value: unknown, min: number, max: number): value is number {
  return Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
}

export function object(holder: Holder, key: Key): Fields {
  const value = valueAt(holder, key);
  if (!isObject(value)) throw fault(holder, key, Cause.NotObject);
  return value;
}

/** Refuses unknown fields. A missing one is refused when it is read. */
export function only(fields: Fields, known: readonly string[]): Fields {
  for (const key in fields) if (!known.includes(key)) throw fault(fields, key, Cause.UnknownField);
  return fields;
}

export function whole(holder: Holder, key: Key, min: number, max: number): number {
  const value = valueAt(holder, key);
  if (!isWhole(value, min, max)) throw notWhole(holder, key, min, max);
  // Also turns -0 into 0.
  return value | 0;
}

export function wholeOr(fields: Fields, key: string, min: number, max: number, absent: number): number {
  return fields[key] === undefined ? absent : whole(fields, key, min, max);
}

export function booleanOr(fields: Fields, key: string, absent: boolean): boolean {
  const { [key]: value = absent } = fields;
  if (typeof value !== "boolean") throw fault(fields, key, Cause.NotBoolean);
  return value;
}

export function string(holder: Holder, key: Key): string {
  const value = valueAt(holder, key);
  if (typeof value !== "string") throw fault(holder, key, Cause.NotString);
  return value;
}

export function matching(holder: Holder, key: Key, form: RegExp, cause: Cause): string {
  const value = string(holder, key);
  if (!form.test(value)) throw fault(holder, key, cause);
  return value;
}

export function list(holder: Holder, key: Key, min: number, max: number): readonly unknown[] {
  const value = valueAt(holder, key);
  if (!Array.isArray(value) || value.length < min || value.length > max) throw notList(holder, key, min, max);
  return value;
}

export function listOrEmpty(fields: Fields, key: string, max: number): readonly unknown[] {
  return fields[key] === undefined ? [] : list(fields, key, 0, max);
}

/** What the allowed values of a field stand for. */
export type Table<Meaning> = ReadonlyMap<unknown, Meaning>;

export function table<Meaning>(meanings: Readonly<Record<string, Meaning>>): Table<Meaning> {
  return new Map(Object.entries(meanings));
}

/** Each name stands for its index. */
export function numbered(names: readonly string[]): Table<number> {
  return new Map(names.map((name, index) => [name, index]));
}

export function oneOf<Meaning>(holder: Holder, key: Key, meanings: Table<Meaning>): Meaning {
  const meaning = meanings.get(valueAt(holder, key));
  if (meaning === undefined) throw notOneOf(holder, key, meanings.keys());
  return meaning;
}

export function oneOfOr<Meaning>(fields: Fields, key: string, meanings: Table<Meaning>, absent: Meaning): Meaning {
  return fields[key] === undefined ? absent : oneOf(fields, key, meanings);
}

/** The value of a JSON text, or undefined if it is none. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
