import { WIDENED_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

export const weak: Mechanic = {
  name: "weak",
  groups: WIDENED_GRID,
  needs: ["step"],
  words: ["WEAK"],

  prepare: ({ board }) => board.scatter(() => board.objectThatIs("WEAK"), 2),
  stage: ({ board }) => board.putHazard([board.objectThatIs("WEAK"), board.object()]),

  fired: (moment) => moment.logged("Broke"),
  during: IN_A_STEP,
};
