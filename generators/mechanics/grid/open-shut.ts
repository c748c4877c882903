import { WIDENED_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

export const openShut: Mechanic = {
  name: "open-shut",
  groups: WIDENED_GRID,
  needs: ["push"],
  words: ["OPEN", "SHUT"],

  // Keys that move and doors that are solid, so that ignoring matters (STEP-3).
  prepare({ board, random }) {
    board.spell([board.objectThatIs("OPEN").toUpperCase(), "IS", random.pick(["PUSH", "PUSH", "YOU", "PULL"])]);
    if (random.chance(0.7))
      board.spell([board.objectThatIs("SHUT").toUpperCase(), "IS", random.pick(["STOP", "PUSH", "PULL"])]);
    board.scatter(() => board.objectThatIs("SHUT"), 2);
  },

  stage({ board, random }, direction) {
    const [open, shut, you] = ["OPEN", "SHUT", "YOU"].map((property) => board.objectThatIs(property));
    if (random.chance(0.4))
      board.putHazard(random.shuffled([open, shut, ...random.several(0, 2, () => random.pick([open, shut]))]));
    else
      board.putInLine(
        random.pick([
          [[you], [open], [shut]],
          [[you], [open], [shut]],
          [[open], [you, shut]],
          [[you], [shut], [open]],
        ]),
        direction,
      );
  },

  fired: (moment) => moment.logged("Unlocked"),
  during: IN_A_STEP,
};
