import { amountOf } from "../../draft/forecast.js";
import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import type { Amount, Selector } from "../../model.js";

export const damage: Mechanic = {
  name: "damage",
  groups: CORE_CARDS,
  needs: ["cards"],
  share: 1.5,
  stock: [
    "Moonfire",
    "Fireball",
    "Pyroblast",
    "Whirlwind",
    "Leper Gnome",
    "Unstable Ghoul",
    "Explosive Sheep",
    "Abomination",
    "Elven Archer",
    "Nightblade",
    "Dread Infernal",
    "Ravaging Ghoul",
    "Injured Blademaster",
    "Axe Flinger",
    "Baron Geddon",
  ],

  commands: { damage: { examples: ['damage 2 hero1 #1 "Ash"'], isSequence: true } },

  effect({ random, text }, scope) {
    // A hit that answers a hit mostly ends at a limit, which is costly.
    if (/damage/i.test(scope.trigger ?? "") && random.chance(0.7)) return undefined;
    return { type: "dealDamage", target: text.target(scope), amount: text.amount(scope, 1, random.pick([1, 2, 3])) };
  },

  move({ random, table }) {
    table.damage(random.pick([1, 1, 1, 2, 3]), table.some(4), random.pick([[], [], [0], [1], [1, 0], [0, 0]] as const));
  },

  tweak: ({ table }) => table.damage(1, table.some(1)),

  forecast: { dealDamage: (forecast, hit) => forecast.harm(hit, amountOf(hit)) },

  fired: (moment) => moment.logged("Damaged"),
  during: ANY_SEQUENCE,
  english: {
    effects: {
      dealDamage: (e: { target: Selector; amount: Amount }, say) =>
        `Deal ${say.amount(e.amount)} damage to ${say.all(e.target)}`,
    },
  },
};
