import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import type { Amount, Selector } from "../../model.js";

const HURT = ["allMinions", "allMinions", "allOtherCharacters", "self", "chosen", "enemyHero"];

export const heal: Mechanic = {
  name: "heal",
  groups: WIDENED_CARDS,
  needs: ["cards"],
  stock: [
    "Holy Nova",
    "Circle of Healing",
    "Zombie Chow",
    "Voodoo Doctor",
    "Healing Totem",
    "Northshire Cleric",
    "Lightwarden",
    "Shadowboxer",
    "Lesser Heal",
  ],

  prepare({ random, table }) {
    for (const player of table.players) if (player.armor === 999) player.health = random.int(10, 29);
  },

  effect({ random, text }, scope) {
    const target = text.target(scope, HURT);
    return random.chance(0.75)
      ? { type: "heal", target, amount: text.amount(scope, 1, random.pick([4, 4, 4, 999])) }
      : { type: "fullHeal", target };
  },

  fired: (moment) => moment.logged("Healed"),
  during: ANY_SEQUENCE,
  english: {
    effects: {
      heal: (e: { target: Selector; amount: Amount }, say) =>
        `Restore ${say.amount(e.amount)} Health to ${say.all(e.target)}`,
      fullHeal: (e: { target: Selector }, say) => `Restore full Health to ${say.all(e.target)}`,
    },
  },
};
