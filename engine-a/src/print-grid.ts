// The grid and its rules, as a frame shows them (OUT-2). Most commands change few rows, so only those are printed again.
import { type Grid, perTile, type Thing, type Tile } from "./grid.js";
import { oncePer } from "./once.js";
import { is, judgeOnly } from "./properties.js";
import { listRules, type Reading, readRules, speaksOf } from "./rules.js";

/** The line of each row, and what the lines were printed from. */
interface Printed {
  lines: string[];
  reading: Reading | undefined;
  /** Copies, oldest first. */
  things: Pick<Thing, "label" | "facing" | "tile">[];
}

/** What was last printed on these tiles, which a grid shares with its copies. */
const lastPrinted = oncePer((_: Tile[][]): Printed => ({ lines: [], reading: undefined, things: [] }));

/** Compares the things rank by rank, says for each row whether it may have changed, and updates the copies. */
function changedRows(grid: Grid, reading: Reading, last: Printed): boolean[] {
  // The rules say which things show their facing.
  const changed: boolean[] = new Array(grid.rows.length).fill(reading !== last.reading);
  last.reading = reading;
  let rank = 0;
  for (const { label, facing, tile } of grid.things) {
    const before = rank < last.things.length ? last.things[rank] : undefined;
    if (!before || before.label !== label || before.facing !== facing || before.tile !== tile) {
      if (before) changed[before.tile.y] = true;
      changed[tile.y] = true;
      last.things[rank] = { label, facing, tile };
    }
    rank++;
  }
  for (const gone of last.things.splice(rank)) changed[gone.tile.y] = true;
  return changed;
}

/** The text of each tile in the wanted rows that holds a thing, at the tile's `index`. */
function cellsOf(grid: Grid, reading: Reading, wanted: boolean[]): (string | undefined)[] {
  const judged = judgeOnly(grid, reading, ["MOVE", "SHIFT"]);
  const mayFace = speaksOf(reading, "MOVE") || speaksOf(reading, "SHIFT");
  const cells = perTile<string>(grid);
  for (const thing of grid.things) {
    if (!wanted[thing.tile.y]) continue;
    const { label, facing, tile } = thing;
    const showsFacing = mayFace && (is(judged, thing, "MOVE") || is(judged, thing, "SHIFT"));
    const written = showsFacing ? `${label}:${facing}` : label;
    cells[tile.index] = cells[tile.index] ? `${cells[tile.index]}+${written}` : written;
  }
  return cells;
}

function printRow(row: Tile[], cells: (string | undefined)[]): string {
  let text = " ";
  for (const { index } of row) text += cells[index] ? ` ${cells[index].padEnd(6)}` : " .     ";
  return text.trimEnd();
}

function printRows(grid: Grid, reading: Reading): string[] {
  const last = lastPrinted(grid.rows);
  const changed = changedRows(grid, reading, last);
  if (changed.includes(true)) {
    const cells = cellsOf(grid, reading, changed);
    for (let y = 0; y < grid.rows.length; y++) if (changed[y]) last.lines[y] = printRow(grid.rows[y], cells);
  }
  return last.lines;
}

const printRules = oncePer((reading: Reading): string => ["Rules:", ...listRules(reading)].join("\n  "));

export function printGrid(lines: string[], grid: Grid): void {
  const reading = readRules(grid);
  lines.push("Grid:", ...printRows(grid, reading), printRules(reading));
}
