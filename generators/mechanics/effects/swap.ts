import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { PLAYERS, type Selector } from "../../model.js";

export const swap: Mechanic = {
  name: "swap",
  groups: WIDENED_CARDS,
  needs: ["selectors"],
  stock: ["Alarm-o-Bot"],

  prepare({ table, cards }) {
    for (const player of PLAYERS) table.hand(cards.minion(), player);
  },

  effect: ({ random, text }, scope) => ({
    type: "swap",
    target: text.target(scope, ["self", "self", "chosen", "allMinions", "allOtherMinions"]),
    with: random.chance(0.6) ? random.pick(["inHand", "minions", "friendly"]) : text.target(scope, ["inHand"]),
  }),

  forecast: { swap: (forecast) => forecast.loseSightOf((minion) => minion === forecast.minions[0]) },

  fired: (moment) => moment.logged("Swapped"),
  during: ANY_SEQUENCE,
  english: {
    effects: {
      swap: (e: { target: Selector; with: Selector }, say) => `Swap ${say.one(e.target)} with ${say.one(e.with)}`,
    },
  },
};
