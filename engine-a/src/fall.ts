// Stage 3 of a step (STEP-12).
import { type Grid, moveThing, perTile, type Tile } from "./grid.js";
import { isSolid, judge, thingsThatAre } from "./properties.js";
import { type Reading, speaksOf } from "./rules.js";

export function fall(grid: Grid, reading: Reading): void {
  if (!speaksOf(reading, "FALL")) return;
  const judged = judge(grid, reading);
  // The sort is stable, so the oldest stays first within a row.
  const falling = thingsThatAre(judged, "FALL").sort((one, other) => other.tile.y - one.tile.y);
  if (falling.length === 0) return;

  const solids = perTile<number>(grid).fill(0) as number[];
  for (const thing of grid.things) if (isSolid(judged, thing)) solids[thing.tile.index] += 1;
  const isFree = (tile: Tile | undefined): boolean => tile !== undefined && solids[tile.index] === 0;

  for (const thing of falling) {
    const column = grid.columns[thing.tile.x];
    let { y } = thing.tile;
    while (isFree(column[y + 1])) y++;
    if (isSolid(judged, thing)) {
      solids[thing.tile.index] -= 1;
      solids[column[y].index] += 1;
    }
    moveThing(grid, thing, column[y]);
  }
}
