import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import type { Amount, Selector } from "../../model.js";

export const buff: Mechanic = {
  name: "buff",
  groups: WIDENED_CARDS,
  needs: ["cards"],
  stock: ["Dark Cultist", "Shattered Sun Cleric", "Defender of Argus"],

  effect: ({ text }, scope) => ({
    type: "buff",
    target: text.target(scope),
    attack: text.amount(scope, 0, 2),
    health: text.amount(scope, 0, 3),
  }),

  fired: (moment) => moment.ran("buff") && moment.logged("Buffed"),
  during: ANY_SEQUENCE,
  english: {
    effects: {
      buff: (e: { target: Selector; attack: Amount; health: Amount }, say) =>
        `Give +${say.amount(e.attack)}/+${say.amount(e.health)} to ${say.all(e.target)}`,
    },
  },
};
