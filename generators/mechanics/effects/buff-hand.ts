import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { type Amount, PLAYERS } from "../../model.js";

export const buffHand: Mechanic = {
  name: "buff-hand",
  groups: CORE_CARDS,
  needs: ["cards"],
  stock: ["Grimestreet Outfitter", "Smuggler's Run", "Fleshshape"],

  prepare({ table, cards }) {
    for (const player of PLAYERS) table.hand(cards.token(), player);
  },

  effect: ({ text }, scope) => ({
    type: "buffHand",
    attack: text.amount(scope, 0, 2),
    health: text.amount(scope, 0, 2),
  }),

  fired: (moment) => moment.ran("buffHand") && moment.logged("Buffed"),
  during: ANY_SEQUENCE,
  english: {
    effects: {
      buffHand: (e: { attack: Amount; health: Amount }, say) =>
        `Give +${say.amount(e.attack)}/+${say.amount(e.health)} to all minions in your hand`,
    },
  },
};
