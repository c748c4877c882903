import { CORE_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

export const sink: Mechanic = {
  name: "sink",
  groups: CORE_GRID,
  needs: ["step"],
  words: ["SINK"],

  prepare: ({ board }) => board.scatter(() => board.objectThatIs("SINK", 0.15), 2),
  stage: ({ board }) => board.putHazard([board.objectThatIs("SINK"), board.object()]),

  fired: (moment) => moment.logged("Sank"),
  during: IN_A_STEP,
};
