import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";

const NAMES = ["selfDamaged", "friendlyMinionDamaged", "anyMinionDamaged", "heroDamaged"];

export const hitTriggers: Mechanic = {
  name: "hit-triggers",
  groups: CORE_CARDS,
  needs: ["damage"],
  stock: [
    "Acolyte of Pain",
    "Gurubashi Berserker",
    "Imp Gang Boss",
    "Dragon Egg",
    "Axe Flinger",
    "Armorsmith",
    "Frothing Berserker",
    "Zzeraku the Warped",
  ],

  trigger: ({ random }) => random.pick(NAMES),

  deliver({ random, table, text, cards }, payload) {
    const on = random.pick(NAMES);
    const company = table.some(3);
    const second = random.chance(0.3) ? text.block(random.pick(NAMES)) : [];
    const minion = table.summon(
      cards.make("minion", text.around([...text.block(on, payload({ trigger: on, depth: 0 })), ...second])),
    );
    table.damage(1, [minion, ...company], on === "heroDamaged" ? [minion.player] : []);
  },

  fired: (moment) => moment.triggered(/Damaged$/),
  during: ANY_SEQUENCE,
  english: {
    triggers: {
      selfDamaged: () => "Whenever this minion takes damage",
      friendlyMinionDamaged: () => "Whenever a friendly minion takes damage",
      anyMinionDamaged: () => "Whenever a minion takes damage",
      heroDamaged: () => "Whenever your hero takes damage",
    },
  },
};
