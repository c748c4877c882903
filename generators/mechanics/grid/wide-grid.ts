import { CORE_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";
import { cellsOf, gridOf, LIMITS, type Tile, transposed } from "../../model.js";

/** Sides at which a row stops fitting a word of bits, and the longest. */
const SIDES = [17, 32, 33, 34, 35, LIMITS.side - 1, LIMITS.side, LIMITS.side];

/** Moves the whole game to the far end of a long grid. */
export const wideGrid: Mechanic = {
  name: "wide-grid",
  groups: CORE_GRID,
  needs: ["step"],
  share: 0.15,

  finish(draft) {
    const { random, level } = draft;
    const axis = random.int(0, 1);
    const turned = (cells: string[][][]): string[][][] => (axis === 0 ? transposed(cells) : cells);
    const lines = turned(cellsOf(level.grid ?? []));
    const by = random.pick(SIDES) - lines.length;
    if (lines.length === 0 || by <= 0) return;
    level.grid = gridOf(turned([...Array(by).fill(lines[0].map(() => [])), ...lines]));
    const moved = (tile: Tile): Tile => tile.with(axis, tile[axis] + by) as Tile;
    for (const minion of level.minions ?? []) minion.at &&= moved(minion.at);
    draft.script = draft.script.map((line) =>
      line.replace(/(?<=^(?:place|summon) .* )(\d+),(\d+)$/, (_, x, y) => String(moved([Number(x), Number(y)]))),
    );
  },

  fired: ({ isStep, frame }) =>
    isStep && Math.max(frame.grid.lines.length, frame.grid.lines[0]?.trim().split(/ +/).length ?? 0) >= SIDES[0],
  during: IN_A_STEP,
};
