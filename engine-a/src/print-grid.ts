// The grid and its rules, as a frame shows them (OUT-2). Most commands change few rows, so only those are printed again.
import { type Grid, perGame, perTile, type Thing, type Tile } from "./grid.js";
import { oncePer } from "./once.js";
import { judgeOnly, verdictOn } from "./properties.js";
import { listRules, type Reading, readRules, speaksOf } from "./rules.js";

/** The line of each row, and what the lines were printed from. */
interface Printed {
  lines: string[];
  reading: Reading | undefined;
  /** Copies, oldest first. */
  things: Pick<Thing, "label" | "facing" | "tile">[];
}

const lastPrinted = perGame((): Printed => ({ lines: [], reading: undefined, things: [] }));

/** If not, no thing shows its facing. */
function mayFace(reading: Reading): boolean {
  return speaksOf(reading, "MOVE") || speaksOf(reading, "SHIFT");
}

/** Compares the things rank by rank, says for each row whether it may have changed, and updates the copies. */
function changedRows(grid: Grid, reading: Reading, last: Printed): boolean[] {
  // The rules say which things show their facing.
  const isAllStale = !last.reading || (reading !== last.reading && (mayFace(reading) || mayFace(last.reading)));
  const changed: boolean[] = new Array(grid.rows.length).fill(isAllStale);
  last.reading = reading;
  let rank = 0;
  for (const { label, facing, tile } of grid.things) {
    const before = rank < last.things.length ? last.things[rank] : undefined;
    if (!before || before.tile !== tile || before.facing !== facing || before.label !== label) {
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
  const move = reading.IS.get("MOVE");
  const shift = reading.IS.get("SHIFT");
  const cells = perTile<string>(grid);
  for (const thing of grid.things) {
    if (!wanted[thing.tile.y]) continue;
    const { label, facing, tile } = thing;
    const showsFacing = verdictOn(judged, thing, move) || verdictOn(judged, thing, shift);
    const written = showsFacing ? `${label}:${facing}` : label;
    cells[tile.index] = cells[tile.index] ? `${cells[tile.index]}+${written}` : written;
  }
  return cells;
}

const CELL_WIDTH = 6;
/** What follows a cell of each length up to the next cell. */
const GAPS = Array.from({ length: CELL_WIDTH + 1 }, (_, length) => " ".repeat(CELL_WIDTH + 1 - length));

function printRow(row: Tile[], cells: (string | undefined)[]): string {
  let text = "";
  let gap = "  ";
  for (const { index } of row) {
    const cell = cells[index] ?? ".";
    text += gap + cell;
    gap = GAPS[Math.min(cell.length, CELL_WIDTH)];
  }
  return text;
}

function printRows(grid: Grid, reading: Reading): string[] {
  const last = lastPrinted(grid);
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
