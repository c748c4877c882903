import { GRID_WORDS } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

export const float: Mechanic = {
  name: "float",
  groups: GRID_WORDS,
  needs: ["step"],
  words: ["FLOAT"],
  share: 0.7,

  prepare: ({ board }) => board.scatter(() => board.objectThatIs("FLOAT", 0.8), 2),

  // Some of the kinds that have a part to play float, so that each hazard meets both layers.
  sentence({ board, random }, words) {
    const subject = words[0];
    if (subject !== "NOT" && random.chance(0.3)) board.spellExactly([subject, "IS", "FLOAT"]);
  },

  fired: (moment) =>
    moment.isStep && moment.before.rules.text.includes("IS FLOAT") && moment.frame.grid.text.includes("+"),
  during: IN_A_STEP,
};
