/** The strings, symbols and odd values that a case holds. */
import type { AnyCase } from "../core/case.js";
import { eachPlaceIn } from "../core/json-edits.js";
import { literalOf, richTypeOf } from "../core/rich-values.js";

export function stringsOf(document: unknown): string[] {
  return [...eachPlaceIn(document)].flatMap(({ value }) => (typeof value === "string" ? [value] : []));
}

/** All the strings of a case, as one text. */
export function stringsIn({ setup, script }: AnyCase): string {
  return stringsOf([setup, script]).join(" ");
}

export function symbolsIn(text: string): string[] {
  return text.match(/[^A-Za-z\d ]/gu) ?? [];
}

/** One character of such a class mostly does as well as another. */
export function classOf(text: string): string | undefined {
  if ([...text].length > 1) return undefined;
  return /\s/.test(text) ? "white space" : text > "\x7f" ? "a character outside ASCII" : undefined;
}

/** The values of a case that have no plain twin, such as NaN and `undefined`. */
export function oddValuesIn({ setup, script }: AnyCase): string[] {
  return [...eachPlaceIn([setup, script])].flatMap(({ value }) => (isOdd(value) ? [literalOf(value)] : []));
}

export function isOdd(value: unknown): boolean {
  if (value instanceof Date) return Number.isNaN(value.getTime());
  return (value === undefined || typeof value === "number") && richTypeOf(value) !== undefined;
}
