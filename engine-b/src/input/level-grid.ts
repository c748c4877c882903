import { addThing, isGridFull } from "../grid/things.js";
import { THINGS, tileAt } from "../grid/words.js";
import { Limit } from "../state/layout.js";
import { Cause } from "./causes.js";
import { Char } from "./chars.js";
import { fault, unknownThing } from "./faults.js";
import { string } from "./fields.js";

/** Whether a cell ends before this index. */
function isBreak(row: string, at: number): boolean {
  if (at === row.length) return true;
  const char = row.charCodeAt(at);
  return char === Char.Space || char === Char.Tab;
}

/** Adds the things of the cell that starts at `start`, and returns where it ends. */
function readStack(rows: readonly unknown[], row: string, start: number, x: number, y: number): number {
  for (let from = start; ; ) {
    let end = from;
    while (!isBreak(row, end) && row.charCodeAt(end) !== Char.Plus) end++;
    const written = row.slice(from, end);
    const thing = THINGS.get(written);
    if (thing === undefined) throw unknownThing(rows, y, x, written);
    if (isGridFull()) throw fault(rows, y, Cause.TooManyThings);
    addThing(thing + tileAt(x, y));
    if (isBreak(row, end)) return end;
    from = end + 1;
  }
}

/** Returns how many cells the row has. */
function readRow(rows: readonly unknown[], y: number): number {
  const row = string(rows, y);
  let x = 0;
  for (let at = 0; at < row.length; at++) {
    if (isBreak(row, at)) continue;
    if (x === Limit.Side) throw fault(rows, y, Cause.RowLength);
    at = row.charCodeAt(at) === Char.Dot && isBreak(row, at + 1) ? at + 1 : readStack(rows, row, at, x, y);
    x++;
  }
  return x;
}

/** LVL-2. Adds the things to the empty grid, and returns its width. */
export function readGrid(rows: readonly unknown[]): number {
  const width = readRow(rows, 0);
  if (width === 0) throw fault(rows, 0, Cause.RowLength);
  for (let y = 1; y < rows.length; y++) if (readRow(rows, y) !== width) throw fault(rows, y, Cause.RowLength);
  return width;
}
