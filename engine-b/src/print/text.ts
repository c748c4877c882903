import { position, takeBytes } from "./writer.js";

/** What a printer writes, as a plain string: for `play` and the library, which want no JSON. */
export function textOf(print: () => void): string {
  const start = position();
  print();
  return JSON.parse(`"${takeBytes(start).toString()}"`);
}

/** The lines of an indented section, without their first two spaces. */
export function linesOf(print: () => void): string[] {
  return textOf(print).split("\n  ").slice(1);
}
