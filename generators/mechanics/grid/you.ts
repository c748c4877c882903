import { CORE_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

export const you: Mechanic = {
  name: "you",
  groups: CORE_GRID,
  needs: ["step"],
  words: ["YOU"],

  prepare: ({ board }) => board.scatter(() => board.objectThatIs("YOU", 0), 3),

  fired: (moment) => moment.moved(["YOU"]),
  during: IN_A_STEP,
};
