import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import type { Amount, Selector } from "../../model.js";

export const gainAttack: Mechanic = {
  name: "gain-attack",
  groups: CORE_CARDS,
  needs: ["cards"],
  stock: ["Cruel Taskmaster", "Gurubashi Berserker", "Frothing Berserker"],

  effect: ({ random, text }, scope) => ({
    type: "gainAttack",
    target: text.target(scope),
    amount: text.amount(scope, 1, random.pick([3, 3, 999])),
  }),

  fired: (moment) => moment.logged("GainedAttack"),
  during: ANY_SEQUENCE,
  english: {
    effects: {
      gainAttack: (e: { target: Selector; amount: Amount }, say) =>
        `Give +${say.amount(e.amount)} Attack to ${say.all(e.target)}`,
    },
  },
};
