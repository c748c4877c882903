// Writes the arguments of a library call as the tokens of a line. One of the wrong type is `bad arguments`.
import { CommandError } from "./public-errors.js";
import { isObject } from "./shape.js";
import { quote } from "./state.js";
import { parseThing } from "./words.js";

export function expect(fits: boolean): asserts fits {
  if (!fits) throw new CommandError("bad arguments");
}

export function oneOf(value: unknown, words: string[]): string {
  expect(typeof value === "string" && words.includes(value));
  return value;
}

export function number(value: unknown): string {
  expect(typeof value === "number");
  return String(value);
}

export function name(value: unknown): string {
  expect(typeof value === "string");
  return quote(value);
}

export function thing(value: unknown): string {
  expect(typeof value === "string" && parseThing(value) !== undefined);
  return value;
}

export function tile(value: unknown): string {
  expect(Array.isArray(value) && value.length === 2);
  return `${number(value[0])},${number(value[1])}`;
}

export function target(value: unknown): string {
  if (typeof value === "number") return `#${value}`;
  return isObject(value) ? name(value.name) : oneOf(value, ["hero0", "hero1"]);
}

export function targets(value: unknown): string {
  expect(Array.isArray(value));
  return Array.from(value, target).join(" ");
}

/** The optional parts of a command, each after its keyword, in the order of `parts`. */
export function options(value: unknown, parts: Record<string, (value: unknown) => string>): string {
  expect(isObject(value));
  const given = Object.entries(parts).filter(([keyword]) => value[keyword] !== undefined);
  return given.map(([keyword, write]) => ` ${keyword} ${write(value[keyword])}`).join("");
}
