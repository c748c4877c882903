import { WIDENED_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

export const has: Mechanic = {
  name: "has",
  groups: WIDENED_GRID,
  needs: ["sink"],
  words: ["HAS"],

  prepare({ board, random }) {
    const held = (): string => (random.chance(0.8) ? board.noun() : random.pick(["TEXT", "TEXT", "MINION", "ALL"]));
    board.spell([board.objectThatIs("SINK").toUpperCase(), "HAS", held()]);
    random.several(0, 2, () => board.spell([board.subject(), "HAS", held()]));
  },

  fired: (moment) => moment.logged("Dropped"),
  during: IN_A_STEP,
};
