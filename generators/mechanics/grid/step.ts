import type { Command } from "../../commands.js";
import { CORE_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";
import { DIRECTIONS } from "../../model.js";

/** What every grid mechanic needs: a grid with a few things on it, and steps. */
export const step: Mechanic = {
  name: "step",
  groups: CORE_GRID,
  words: ["IS"],

  commands: {
    ...Object.fromEntries(
      ["wait", ...DIRECTIONS].map((word): [string, Command] => [
        word,
        { examples: [word], moves: ({ frame }) => (frame.grid.text === "" ? [] : [word]) },
      ]),
    ),
    place: { examples: ["place rock 0,0", "place IS 1,0"] },
  },

  prepare({ board }) {
    board.scatter(() => board.object(), 3);
  },

  tweak: (draft) => draft.step(0.1),
  move: ({ board, random }) => board.put(random.chance(0.8) ? board.object() : board.word()),

  fired: (moment) => moment.isStep,
  during: IN_A_STEP,
};
