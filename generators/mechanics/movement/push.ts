import { CORE_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

export const push: Mechanic = {
  name: "push",
  groups: CORE_GRID,
  needs: ["you"],
  words: ["PUSH", "STOP"],

  prepare({ board }) {
    board.scatter(() => board.objectThatIs("PUSH"), 2);
    board.scatter(() => board.objectThatIs("STOP"), 2);
  },

  stage({ board, random }, direction) {
    const ahead = random.several(1, 2, () => [
      board.objectThatIs(random.pick(["PUSH", "PUSH", "PUSH", "PUSH", "YOU", "STOP"])),
    ]);
    board.putInLine([[board.objectThatIs("YOU")], ...ahead], direction);
  },

  fired: (moment) => moment.moved(["PUSH"], ["YOU", "MOVE"]),
  during: IN_A_STEP,
};
