/** Turns a value into JSON and a list of the places at which it held something else, and back. */
import { instanceText } from "./hidden-state.js";
import { isPlainObject, RICH_TYPES, richTypeOf } from "./rich-values.js";
import { clip } from "./words.js";

/** By JSON pointer: a name in `RICH_TYPES`, `hole`, or `undefined field N` for an object's field in place N. */
export type ValueTypes = Record<string, string>;

/** Deeper than this, a value is taken to hold itself. */
const MOST_DEPTH = 2000;
const HOLE = "hole";
export const UNDEFINED_FIELD = "undefined field ";

type Path = (string | number)[];

/** A value has no plain form, or a plain form is not of its type. */
export class Uncarried extends Error {
  constructor(
    readonly path: string,
    readonly what: string,
  ) {
    super(`${path} is ${what}`);
  }
}

function uncarried(path: Path, what: string): Uncarried {
  const text = path.map((key) => (/^\d+$/.test(`${key}`) ? `[${key}]` : `.${key}`)).join("");
  return new Uncarried(clip(text.replace(/^\./, ""), 100), what);
}

/** Nearly every case is plain JSON, and this tells so without keeping a path. */
export function isJson(value: unknown, keepsUndefined: boolean, depth = 0): boolean {
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0);
  if (typeof value === "string" || typeof value === "boolean" || value === null) return true;
  if (depth > MOST_DEPTH) return false;
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) if (!isJson(value[i], keepsUndefined, depth + 1)) return false;
    return true;
  }
  if (!isPlainObject(value)) return false;
  for (const key of Object.keys(value)) {
    const field = value[key];
    if (field === undefined ? keepsUndefined : !isJson(field, keepsUndefined, depth + 1)) return false;
  }
  return true;
}

/** What a value with no types gives when it is written and read again. That would take several times as long. */
export function copyOfJson<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const items = [...value];
    for (let i = 0; i < items.length; i++) if (typeof items[i] === "object") items[i] = copyOfJson(items[i]);
    return items as T;
  }
  const copy: Record<string, unknown> = {};
  for (const key of Object.keys(value)) {
    const field = copyOfJson((value as typeof copy)[key]);
    if (key === "__proto__") return JSON.parse(JSON.stringify(value));
    if (field !== undefined) copy[key] = field;
  }
  return copy as T;
}

/** `plain` is the value itself if that needs no change. Fields that are `undefined` stay in it, for JSON to leave out. */
export function plainFormOf(whole: unknown, keepsUndefined = false): { plain: unknown; types?: ValueTypes } {
  if (isJson(whole, keepsUndefined)) return { plain: whole };
  const path: Path = [];
  let types: ValueTypes | undefined;
  const note = (type: string): null => {
    types ??= {};
    types[path.map((key) => `/${`${key}`.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("")] = type;
    return null;
  };
  const plainOf = (value: unknown): unknown => {
    if (typeof value === "string" || typeof value === "boolean" || value === null) return value;
    if (path.length > MOST_DEPTH) throw uncarried(path, "a cycle, or too deep");
    const type = richTypeOf(value);
    if (type) return note(type) ?? plainOf(RICH_TYPES.get(type)?.plain(value as never));
    if (typeof value === "number") return value;
    if (Array.isArray(value)) return plainList(value);
    if (isPlainObject(value)) return plainObject(value);
    throw uncarried(path, typeof value === "object" ? instanceText(value) : `a ${typeof value}`);
  };
  const plainList = (list: unknown[]): unknown[] => {
    let plain = list;
    for (let i = 0; i < list.length; i++) {
      path.push(i);
      const item = i in list ? plainOf(list[i]) : note(HOLE);
      path.pop();
      if (Object.is(item, list[i])) continue;
      if (plain === list) plain = [...list];
      plain[i] = item;
    }
    return plain;
  };
  const plainObject = (object: Record<string, unknown>): object => {
    let [plain, place] = [object, 0];
    for (const key of Object.keys(object)) {
      const value = object[key];
      path.push(key);
      if (value === undefined && keepsUndefined) note(UNDEFINED_FIELD + place);
      const field = value === undefined ? value : plainOf(value);
      path.pop();
      place++;
      if (Object.is(field, value)) continue;
      if (plain === object) plain = { ...object };
      plain[key] = field;
    }
    return plain;
  };
  return { plain: plainOf(whole), types };
}

interface Typed {
  type?: string;
  inside: Map<string, Typed>;
}

/** The value of a plain form. A person may have edited either, so each type must fit what stands in its place. */
export function revived(plain: unknown, types: ValueTypes): unknown {
  const root: Typed = { inside: new Map() };
  for (const [pointer, type] of Object.entries(types)) {
    if (!pointer.startsWith("/")) throw uncarried([pointer], 'no JSON pointer, such as "/setup/0"');
    let typed = root;
    for (const part of pointer.split("/").slice(1)) {
      const key = part.replaceAll("~1", "/").replaceAll("~0", "~");
      typed = typed.inside.get(key) ?? (typed.inside.set(key, { inside: new Map() }).get(key) as Typed);
    }
    typed.type = type;
  }
  return revivedAt([], plain, root);
}

function revivedAt(path: Path, plain: unknown, { type, inside }: Typed): unknown {
  const filled = inside.size > 0 ? withPartsRevived(path, plain, inside) : plain;
  if (type === undefined) return filled;
  const rich = RICH_TYPES.get(type);
  if (!rich) throw uncarried(path, `given the type "${type}", which cannot stand there`);
  try {
    const value = rich.revive(filled as never);
    if (JSON.stringify(plainFormOf(value).plain) === JSON.stringify(plain)) return value;
  } catch {
    // What cannot be revived gets the same message as what does not come back the same.
  }
  throw uncarried(path, `${clip(JSON.stringify(plain), 60)}, which is not how the type ${type} is written`);
}

function withPartsRevived(path: Path, plain: unknown, inside: Typed["inside"]): unknown {
  const isList = Array.isArray(plain);
  if (!isList && !isPlainObject(plain)) throw uncarried(path, "neither a list nor an object");
  const given = new Map(Object.entries(plain).filter(([, part]) => part !== undefined));
  const absent: [place: number, key: string][] = [];
  for (const [key, typed] of inside) {
    const { type = "" } = typed;
    if (!isList && !given.has(key) && /^undefined field \d+$/.test(type))
      absent.push([Number(type.slice(UNDEFINED_FIELD.length)), key]);
    else if (!given.has(key)) throw uncarried([...path, key], "not there");
    else if (isList && type === HOLE && given.get(key) === null) given.delete(key);
    else given.set(key, revivedAt([...path, key], given.get(key), typed));
  }
  if (isList) return Object.assign(Array(plain.length), Object.fromEntries(given));
  const fields = [...given];
  for (const [place, key] of absent.sort(([x], [y]) => x - y)) fields.splice(place, 0, [key, undefined]);
  return Object.fromEntries(fields);
}
