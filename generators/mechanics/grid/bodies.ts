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
    frame.hasState && frame.grid !== before.grid && bodiesOf(frame.grid.lines) !== bodiesOf(before.grid.lines),
  during: [...ANY_SEQUENCE, "undo", "load"],
};

/** Each body with its tile. */
function bodiesOf(rows: string[]): string {
  const inRow = (row: string, y: number): string[] =>
    row.split(/ +/).flatMap((cell, x) => (cell.includes("#") ? `${cell.match(/#\d+/g)} ${x},${y}` : []));
  return rows.flatMap((row, y) => (row.includes("#") ? inRow(row, y) : [])).join();
}
