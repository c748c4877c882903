// Tiles and things (GRID-1 to GRID-3).
import { type Direction, type Form, numberOf, type Word } from "./words.js";

export const MAX_THINGS = 8192;

export const COMPASS: Record<Direction, { dx: number; dy: number; opposite: Direction }> = {
  up: { dx: 0, dy: -1, opposite: "down" },
  right: { dx: 1, dy: 0, opposite: "left" },
  down: { dx: 0, dy: 1, opposite: "up" },
  left: { dx: -1, dy: 0, opposite: "right" },
};

/** A grid has one object for each tile, so tiles compare by identity. */
export interface Tile {
  readonly x: number;
  readonly y: number;
  /** Counts the tiles row by row, from 0. */
  readonly index: number;
}

export interface Thing extends Form {
  /** `numberOf(kind)`, which every question to the rules needs. */
  kindNumber: number;
  tile: Tile;
}

/** A level without a grid has one with no rows, which spells no rule and holds nothing. */
export interface Grid {
  rows: Tile[][];
  columns: Tile[][];
  /** Oldest first. */
  things: Thing[];
  /** Is replaced whenever a word comes, goes or moves. So only this file adds, removes and moves things. */
  wordsVersion: object;
  /** Whether ORIG-1 to ORIG-6 hold. */
  original: boolean;
  /** What `perGame` holds. A grid shares it with its copies. */
  notes: Map<object, unknown>;
}

export function newGrid(cells: Form[][][], original: boolean): Grid {
  const grid: Grid = { rows: [], columns: [], things: [], wordsVersion: {}, original, notes: new Map() };
  for (let y = 0; y < cells.length; y++) {
    grid.rows.push([]);
    for (let x = 0; x < cells[y].length; x++) {
      if (y === 0) grid.columns.push([]);
      const tile = { x, y, index: y * cells[y].length + x };
      grid.rows[y].push(tile);
      grid.columns[x].push(tile);
      for (const form of cells[y][x]) createThing(grid, form, tile);
    }
  }
  return grid;
}

/**
 * Gives one note for a grid and all its copies, so that the note outlasts an `undo`.
 * A WeakMap would serve too, but the collector copies its values once more after their game has ended.
 */
export function perGame<Note>(create: (grid: Grid) => Note): (grid: Grid) => Note {
  return (grid) => {
    let note = grid.notes.get(create) as Note | undefined;
    if (note === undefined) {
      note = create(grid);
      grid.notes.set(create, note);
    }
    return note;
  };
}

export function hasTiles(grid: Grid): boolean {
  return grid.rows.length > 0;
}

export function tileAt(grid: Grid, [x, y]: [number, number]): Tile | undefined {
  return grid.rows[y]?.[x];
}

/** GRID-2. `leaving` counts the victims that are removed already, but whose turn has not come (STEP-9). */
export function isFull(grid: Grid, leaving = 0): boolean {
  return grid.things.length + leaving >= MAX_THINGS;
}

function noteChange(grid: Grid, { kind }: Thing): void {
  if (kind === "TEXT") grid.wordsVersion = {};
}

export function moveThing(grid: Grid, thing: Thing, tile: Tile): void {
  if (tile !== thing.tile) noteChange(grid, thing);
  thing.tile = tile;
}

export function createThing(grid: Grid, { kind, label, facing }: Form, tile: Tile): Thing {
  const thing = { kind, kindNumber: numberOf(kind), label, facing, tile };
  grid.things.push(thing);
  noteChange(grid, thing);
  return thing;
}

/** Removes things that are on the grid and listed oldest first. A single thing may be gone already. */
export function removeThings(grid: Grid, things: Thing[]): void {
  let removed = 0;
  const kept: Thing[] = [];
  for (const thing of grid.things) {
    if (removed < things.length && thing === things[removed]) removed++;
    else kept.push(thing);
  }
  grid.things = kept;
  for (const thing of things) noteChange(grid, thing);
}

export function holdsWord(grid: Grid, word: Word): boolean {
  for (const { label } of grid.things) if (label === word) return true;
  return false;
}

/** A list with an empty place for each tile, at the tile's `index`. */
export function perTile<Value>(grid: Grid): (Value | undefined)[] {
  return new Array(grid.rows.length * grid.columns.length);
}

/** A thing and its tile, as the log writes them. */
export function locate({ label, tile }: Thing): string {
  return `${label} ${tile.x},${tile.y}`;
}
