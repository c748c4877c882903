import { CORE_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";
import { DIRECTIONS } from "../../model.js";

/** Things of any of the active properties, stacked along a line, so that every grid mechanic gets in the way of every other. */
export const pileUp: Mechanic = {
  name: "pile-up",
  groups: CORE_GRID,
  needs: ["push"],
  share: 1.3,

  // One kind with two properties.
  prepare({ board, random }) {
    random.several(1, 3, () => board.spellExactly([board.anyRole().toUpperCase(), "IS", board.property()]));
  },

  stage({ board, random }, direction) {
    const stacks = random.several(1, 3, () => random.several(1, 2, () => board.anyRole()));
    const along = random.chance(0.7) ? direction : random.pick(DIRECTIONS);
    board.putInLine(stacks.toSpliced(random.pick([0, 0, 1]), 0, [board.objectThatIs("YOU")]), along);
  },

  fired: (moment) =>
    moment.isStep && moment.before.grid !== moment.frame.grid && /\+\S+\+/.test(moment.before.grid.text),
  during: IN_A_STEP,
};
