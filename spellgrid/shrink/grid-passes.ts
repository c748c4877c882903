import { bare, kindOf } from "../../generators/frames/rules.js";
import { cellsOf, gridOf, OBJECT_NOUNS, type Tile, transposed } from "../../generators/model.js";
import type { Case, Trace } from "../../harness/core/case.js";
import { withoutChunks } from "../../harness/core/script-passes.js";
import { editCommands, levelOf, withLevel } from "./case-edits.js";

type Cells = string[][][];

function cellsIn(shrunk: Case): Cells {
  const cells = cellsOf(levelOf(shrunk)?.grid ?? []);
  return cells.every((row) => row.length === cells[0].length) ? cells : [];
}

function withCells(shrunk: Case, cells: Cells): Case {
  return withLevel(shrunk, { grid: gridOf(cells) });
}

export function* dropRowsAndColumns({ case: shrunk }: Trace): Generator<Case> {
  for (const axis of [1, 0]) {
    const lines = axis === 1 ? cellsIn(shrunk) : transposed(cellsIn(shrunk));
    for (const kept of withoutChunks(lines.map((_, i) => i))) {
      if (kept.length === 0) continue;
      const moved = (tile: Tile): Tile =>
        tile.with(axis, Math.min(kept.length - 1, kept.filter((i) => i < tile[axis]).length)) as Tile;
      const cells = kept.map((i) => lines[i]);
      const script = editCommands(shrunk.script, (text) =>
        text.replace(/(?<= )(\d+),(\d+)/g, (_, x, y) => String(moved([Number(x), Number(y)]))),
      );
      const minions = levelOf(shrunk)?.minions?.map((minion) =>
        minion.at ? { ...minion, at: moved(minion.at) } : minion,
      );
      yield withLevel(
        withCells({ ...shrunk, script }, axis === 1 ? cells : transposed(cells)),
        minions ? { minions } : {},
      );
    }
  }
}

export function* dropThings({ case: shrunk }: Trace): Generator<Case> {
  const cells = cellsIn(shrunk);
  const things = cells.flatMap((row, y) => row.flatMap((stack, x) => stack.map((thing) => ({ thing, x, y }))));
  const only = (kept: typeof things): Case => {
    const left: Cells = cells.map((row) => row.map(() => []));
    for (const { thing, x, y } of kept) left[y][x].push(thing);
    return withCells(shrunk, left);
  };
  for (const name of new Set(things.map(({ thing }) => bare(thing))))
    yield only(things.filter(({ thing }) => bare(thing) !== name));
  for (const kept of withoutChunks(things)) yield only(kept);
}

/** Puts a noun in place of `NOT NOUN`, which mostly stands for just one of the kinds that it covers. */
export function* nameSubjects({ case: shrunk }: Trace): Generator<Case> {
  const cells = cellsIn(shrunk);
  const nouns = OBJECT_NOUNS.filter((noun) => cells.flat(2).some((thing) => kindOf(thing) === noun));
  for (const turn of [(lines: Cells): Cells => lines, transposed<string[]>]) {
    const lines = turn(cells);
    for (const [y, line] of lines.entries()) {
      for (const [x, stack] of line.slice(0, -1).entries()) {
        if (!stack.map(bare).includes("NOT")) continue;
        for (const noun of [...nouns, "TEXT"])
          yield withCells(shrunk, turn(lines.with(y, line.toSpliced(x, 2, [], [noun]))));
      }
    }
  }
}

/** Closes a sentence up over a word or two, such as `AND KEY`, and takes facings off. */
export function* simplifyThings({ case: shrunk }: Trace): Generator<Case> {
  const cells = cellsIn(shrunk);
  yield withCells(
    shrunk,
    cells.map((row) => row.map((stack) => stack.map(bare))),
  );
  for (const turn of [(lines: Cells): Cells => lines, transposed<string[]>]) {
    const lines = turn(cells);
    for (const [y, line] of lines.entries()) {
      for (const [x, stack] of line.entries()) {
        const rewritten = (at: number, gone: number): Case =>
          withCells(
            shrunk,
            turn(lines.with(y, [...line.toSpliced(at, gone), ...Array(gone).fill([])].slice(0, line.length))),
          );
        if (stack.some((thing) => thing.includes(":")))
          yield withCells(shrunk, turn(lines.with(y, line.with(x, stack.map(bare)))));
        if (x > 0 && stack.some((thing) => /^(AND|IS|ON)/.test(thing))) yield* [rewritten(x, 2), rewritten(x - 1, 2)];
        if (stack.some((thing) => /^(NOT|LONELY)/.test(thing))) yield* [rewritten(x, 2), rewritten(x, 1)];
      }
    }
  }
}
