import { CORE_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

export const conjunction: Mechanic = {
  name: "conjunction",
  groups: CORE_GRID,
  needs: ["step"],
  words: ["AND"],

  prepare({ board, random }) {
    // Plain noise, which is mostly no sentence at all.
    board.spellExactly(
      random.several(4, 7, (i) => (i % 2 === 0 || random.chance(0.2) ? board.word() : random.pick(["AND", "IS"]))),
    );
  },

  sentence({ board, random }, words) {
    if (random.chance(0.15)) words.unshift(board.subject(), "AND");
    if (random.chance(0.2)) words.push("AND", ...(random.chance(0.85) ? [board.property()] : []));
  },

  fired: (moment) => moment.isStep && moment.before.rules.text !== "" && moment.before.grid.text.includes("AND"),
  during: IN_A_STEP,
};
