import { CORE_GRID } from "../groups.js";
import { IN_A_STEP, type Mechanic } from "../mechanic.js";

/** What every grid mechanic needs: a grid with a few things on it, and steps. */
export const step: Mechanic = {
  name: "step",
  groups: CORE_GRID,
  words: ["IS"],

  prepare({ board }) {
    board.scatter(() => board.object(), 3);
  },

  move: ({ board, random }) => board.put(random.chance(0.8) ? board.object() : board.word()),

  fired: (moment) => moment.isStep,
  during: IN_A_STEP,
};
