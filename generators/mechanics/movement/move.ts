import { WIDENED_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";
import { DIRECTIONS } from "../../model.js";

export const move: Mechanic = {
  name: "move",
  groups: WIDENED_GRID,
  needs: ["facing"],
  words: ["MOVE"],

  prepare({ board, random }) {
    // Solid movers get in each other's way, which shows the order of the passes.
    if (random.chance(0.5))
      board.spell([board.objectThatIs("MOVE").toUpperCase(), "IS", random.pick(["STOP", "PUSH"])]);
    board.scatter(() => board.objectThatIs("MOVE"), 5);
  },

  // Two movers that want one tile.
  stage({ board, random }) {
    const tile = board.tile();
    for (const facing of random.shuffled(DIRECTIONS).slice(0, 2))
      board.put(`${board.objectThatIs("MOVE")}:${facing}`, board.beside(tile, facing, -1));
  },

  fired: (moment) => moment.moved(["MOVE"], ["YOU"]),
  during: IN_A_STEP,
};
