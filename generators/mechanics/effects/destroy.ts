import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import type { Selector } from "../../model.js";

export const destroy: Mechanic = {
  name: "destroy",
  groups: CORE_CARDS,
  needs: ["cards"],
  stock: ["Assassinate", "Twisting Nether"],

  effect: ({ text }, scope) => ({
    type: "destroy",
    target: text.target(scope, [
      "self",
      "self",
      "chosen",
      "chosen",
      "chosen",
      "allOtherMinions",
      "allMinions",
      "allOtherCharacters",
    ]),
  }),

  forecast: { destroy: (forecast, mark) => forecast.harm(mark, Number.POSITIVE_INFINITY) },

  fired: (moment) => moment.ran("destroy") && moment.logged("DeathPhase"),
  during: ANY_SEQUENCE,
  english: { effects: { destroy: (e: { target: Selector }, say) => `Destroy ${say.all(e.target)}` } },
};
