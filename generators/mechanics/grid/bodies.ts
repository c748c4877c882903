import { BRIDGE } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";

export const bodies: Mechanic = {
  name: "bodies",
  groups: BRIDGE,
  needs: ["cards", "you"],

  prepare({ board, random, table, cards }) {
    table.summon(cards.minion(), undefined, { at: board.tile() });
    if (random.chance(0.6)) board.spell(["MINION", "IS", board.property()]);
  },

  fired: ({ frame, before }) =>
    frame.hasState && frame.grid !== before.grid && bodiesOf(frame.grid.text) !== bodiesOf(before.grid.text),
  during: [...ANY_SEQUENCE, "undo", "load"],
};

/** The grid with nothing in its cells but the bodies. */
function bodiesOf(grid: string): string {
  return grid
    .replace(/[A-Za-z.:+]+/g, "_")
    .replace(/ +/g, " ")
    .replace(/_?(#\d+)_?/g, "$1");
}
