import { GRID_WORDS } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

export const fall: Mechanic = {
  name: "fall",
  groups: GRID_WORDS,
  needs: ["push"],
  words: ["FALL"],
  share: 0.8,

  // Solid fallers land on each other, which shows the order of the fall.
  prepare({ board, random }) {
    if (random.chance(0.6))
      board.spell([board.objectThatIs("FALL").toUpperCase(), "IS", random.pick(["STOP", "PUSH"])]);
    board.scatter(() => board.objectThatIs("FALL"), 4);
  },

  stage({ board, random }) {
    const faller = board.objectThatIs("FALL");
    board.putInLine(
      [
        [faller],
        ...random.several(1, 2, () => random.several(0, 2, () => (random.chance(0.5) ? faller : board.anyRole()))),
      ],
      "down",
    );
  },

  fired: (moment) => moment.moved(["FALL"], ["YOU", "MOVE"]),
  during: IN_A_STEP,
};
