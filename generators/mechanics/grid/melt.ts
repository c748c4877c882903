import { CORE_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

export const melt: Mechanic = {
  name: "melt",
  groups: CORE_GRID,
  needs: ["step"],
  words: ["HOT", "MELT"],

  prepare({ board }) {
    board.scatter(() => board.objectThatIs("HOT"), 2);
    board.scatter(() => board.objectThatIs("MELT"), 2);
  },
  stage: ({ board }) => board.putHazard([board.objectThatIs("HOT"), board.objectThatIs("MELT")]),

  fired: (moment) => moment.logged("Melted"),
  during: IN_A_STEP,
};
