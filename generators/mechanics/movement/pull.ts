import { CORE_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

export const pull: Mechanic = {
  name: "pull",
  groups: CORE_GRID,
  needs: ["you"],
  words: ["PULL"],

  prepare: ({ board }) => board.scatter(() => board.objectThatIs("PULL"), 2),

  stage({ board, random }, direction) {
    const behind = random.several(1, 2, () => [board.objectThatIs("PULL")]);
    board.putInLine(
      [...behind, [board.objectThatIs("YOU"), ...(random.chance(0.2) ? [board.object()] : [])]],
      direction,
    );
  },

  fired: (moment) => moment.moved(["PULL"], ["YOU", "MOVE"]),
  during: IN_A_STEP,
};
