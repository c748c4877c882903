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

  fired: ({ changes }) => changes.some(({ was, is }) => bodiesOn(was) !== bodiesOn(is)),
  during: [...ANY_SEQUENCE, "undo", "load"],
};

function bodiesOn(tile: string): string {
  return tile.includes("#") ? String(tile.match(/#\d+/g)) : "";
}
