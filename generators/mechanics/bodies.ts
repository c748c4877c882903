import { kindOf } from "../frames/rules.js";
import { BRIDGE } from "../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../mechanic.js";

export const bodies: Mechanic = {
  name: "bodies",
  groups: BRIDGE,
  needs: ["cards", "you"],

  prepare({ board, random, table, cards }) {
    table.summon(cards.minion(), undefined, { at: board.tile() });
    if (random.chance(0.6)) board.spell(["MINION", "IS", board.property()]);
  },

  fired: ({ frame, before }) =>
    frame.hasState && frame.grid !== before.grid && bodiesOf(frame.grid.value) !== bodiesOf(before.grid.value),
  during: [...ANY_SEQUENCE, "undo", "load"],
};

function bodiesOf(grid: string[][][]): string {
  return grid.flatMap((row) => row.map((stack) => stack.filter((thing) => kindOf(thing) === "MINION"))).join(";");
}
