import { CORE_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

export const defeat: Mechanic = {
  name: "defeat",
  groups: CORE_GRID,
  needs: ["you"],
  words: ["DEFEAT"],

  prepare: ({ board }) => board.scatter(() => board.objectThatIs("DEFEAT", 0.2), 2),
  stage: ({ board }, direction) =>
    board.putInLine([[board.objectThatIs("YOU")], [board.objectThatIs("DEFEAT")]], direction),

  fired: (moment) => moment.logged("Defeated"),
  during: IN_A_STEP,
};
