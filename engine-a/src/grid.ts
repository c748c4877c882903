// Tiles and things (GRID-1 to GRID-3).
import type { Form } from "./words.js";

export const MAX_THINGS = 8192;

/** A grid has one object for each tile, so tiles compare by identity. */
export interface Tile {
  readonly x: number;
  readonly y: number;
}

export interface Thing extends Form {
  tile: Tile;
}

/** A level without a grid has one with no rows, which spells no rule and holds nothing. */
export interface Grid {
  rows: Tile[][];
  columns: Tile[][];
  /** Oldest first: a Set keeps the order of creation. */
  things: Set<Thing>;
}

export function newGrid(cells: Form[][][]): Grid {
  const rows = cells.map((row, y) => row.map((_, x) => ({ x, y })));
  const columns = (rows[0] ?? []).map(({ x }) => rows.map((row) => row[x]));
  const grid: Grid = { rows, columns, things: new Set() };
  for (const row of rows) {
    for (const tile of row) {
      for (const form of cells[tile.y][tile.x]) createThing(grid, form, tile);
    }
  }
  return grid;
}

export function hasTiles(grid: Grid): boolean {
  return grid.rows.length > 0;
}

export function tileAt(grid: Grid, [x, y]: [number, number]): Tile | undefined {
  return grid.rows[y]?.[x];
}

/** GRID-2 */
export function isFull(grid: Grid): boolean {
  return grid.things.size >= MAX_THINGS;
}

export function createThing(grid: Grid, { kind, label, facing }: Form, tile: Tile): Thing {
  const thing = { kind, label, facing, tile };
  grid.things.add(thing);
  return thing;
}

/** The things of each tile that has any, oldest first. */
export function stacksOf(grid: Grid): Map<Tile, Thing[]> {
  const stacks = new Map<Tile, Thing[]>();
  for (const thing of grid.things) {
    const stack = stacks.get(thing.tile);
    if (stack) stack.push(thing);
    else stacks.set(thing.tile, [thing]);
  }
  return stacks;
}

/** A thing and its tile, as the log writes them. */
export function locate({ label, tile }: Thing): string {
  return `${label} ${tile.x},${tile.y}`;
}
