import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import type { Amount } from "../../model.js";

export const armor: Mechanic = {
  name: "armor",
  groups: CORE_CARDS,
  needs: ["cards"],
  stock: ["Plated Beetle", "Shieldmaiden", "Armorsmith", "Shield Block"],

  effect: ({ text }, scope) => ({ type: "gainArmor", amount: text.amount(scope, 1, 5) }),

  fired: (moment) => moment.logged("GainedArmor"),
  during: ANY_SEQUENCE,
  english: { effects: { gainArmor: (e: { amount: Amount }, say) => `Gain ${say.amount(e.amount)} Armor` } },
};
