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
    frame.hasState &&
    frame.grid !== before.grid &&
    frame.grid.lines.some((row, y) => haveMoved(row, before.grid.lines[y])),
  during: [...ANY_SEQUENCE, "undo", "load"],
};

/** Whether a row of the grid has other bodies, or has them on other tiles. */
function haveMoved(row: string, before = ""): boolean {
  const bodiesIn = (text: string): string =>
    text.split(/ +/).reduce((all, cell, x) => (cell.includes("#") ? `${all} ${x}${cell.match(/#\d+/g)}` : all), "");
  return row !== before && (row.includes("#") || before.includes("#")) && bodiesIn(row) !== bodiesIn(before);
}
