// The parts from which the shapes of cards and levels are built.
import * as detail from "./detail.js";
import { Invalid } from "./errors.js";

/** Throws `Invalid` unless the value has the shape. `path` only serves the message. */
export type Shape = (value: unknown, path: string) => void;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function objectAt(value: unknown, path: string): Record<string, unknown> {
  if (!isObject(value)) throw new Invalid(detail.notObject(path, value));
  return value;
}

export function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Invalid(detail.notJson(path, error));
  }
}

/** CARD-1, LVL-1: `$schema` at the top of a document is dropped. */
export function withoutSchema(value: unknown, path: string): Record<string, unknown> {
  const object = objectAt(value, path);
  if (!Object.hasOwn(object, "$schema")) return object;
  const { $schema: _, ...rest } = object;
  return rest;
}

/** For a checked whole number. `-0` is 0, but V8 holds it as a fraction, and then slows every object that has its field. */
export function asInteger(whole: number): number {
  return whole | 0;
}

/** Most values are valid, so paths are built only in a second check of one that is not. */
export function withLatePaths(shape: Shape): Shape {
  return (value, path) => {
    try {
      shape(value, detail.NOWHERE);
    } catch {
      shape(value, path);
    }
  };
}

export const anything: Shape = () => {};

export const anyString: Shape = (value, path) => {
  if (typeof value !== "string") throw new Invalid(detail.notString(path, value));
};

export function forbidden(explain: (path: string) => string): Shape {
  return (_, path) => {
    throw new Invalid(explain(path));
  };
}

export function matching(pattern: RegExp, explain: (path: string, value: unknown) => string): Shape {
  return (value, path) => {
    if (typeof value !== "string" || !pattern.test(value)) throw new Invalid(explain(path, value));
  };
}

export function whole(min: number, max: number): Shape {
  return (value, path) => {
    if (!Number.isInteger(value) || (value as number) < min || (value as number) > max) {
      throw new Invalid(detail.notWhole(path, value, min, max));
    }
  };
}

export function oneOf(options: readonly unknown[]): Shape {
  return (value, path) => {
    if (!options.includes(value)) throw new Invalid(detail.notOneOf(path, value, options));
  };
}

export function listOf(item: Shape, min: number, max: number): Shape {
  return (value, path) => {
    if (!Array.isArray(value) || value.length < min || value.length > max) {
      throw new Invalid(detail.notList(path, value, min, max));
    }
    for (let index = 0; index < value.length; index++) item(value[index], detail.at(path, index));
  };
}

/** An object with these fields and no others. */
export function fields(required: Record<string, Shape>, optional: Record<string, Shape> = {}): Shape {
  const known = new Map<string, { shape: Shape; isRequired: boolean }>();
  for (const [key, shape] of Object.entries(required)) known.set(key, { shape, isRequired: true });
  for (const [key, shape] of Object.entries(optional)) known.set(key, { shape, isRequired: false });
  const requiredKeys = Object.keys(required);
  return (value, path) => {
    const object = objectAt(value, path);
    let missing = requiredKeys.length;
    for (const key in object) {
      const field = known.get(key);
      if (!field) throw new Invalid(detail.unknownField(path, key, [...known.keys()]));
      field.shape(object[key], detail.at(path, key));
      if (field.isRequired) missing--;
    }
    if (missing === 0) return;
    for (const key of requiredKeys) {
      if (!Object.hasOwn(object, key)) throw new Invalid(detail.missingField(path, key));
    }
  };
}

/** An object whose field `tag` names its shape. */
export function byTag(tag: string, shapes: Record<string, Shape>): Shape {
  const knownTag = oneOf(Object.keys(shapes));
  return (value, path) => {
    const name = objectAt(value, path)[tag];
    knownTag(name, detail.at(path, tag));
    shapes[name as string](value, path);
  };
}

/** An object that takes the shape of the first of these fields that it has. */
export function byField(shapes: Record<string, Shape>): Shape {
  const keys = Object.keys(shapes);
  return (value, path) => {
    const object = objectAt(value, path);
    const key = keys.find((candidate) => Object.hasOwn(object, candidate));
    if (!key) throw new Invalid(detail.noForm(path, keys));
    shapes[key](value, path);
  };
}

/** A value with a short form, such as a name or a number, and a long form, which is an object. */
export function shortOrLong(short: Shape, long: Shape): Shape {
  return (value, path) => (isObject(value) ? long : short)(value, path);
}
