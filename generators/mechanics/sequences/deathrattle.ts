import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";

export const deathrattle: Mechanic = {
  name: "deathrattle",
  groups: CORE_CARDS,
  needs: ["cards"],
  share: 1.5,
  stock: [
    "Leper Gnome",
    "Loot Hoarder",
    "Harvest Golem",
    "Haunted Creeper",
    "Nerubian Egg",
    "Sludge Belcher",
    "Cairne Bloodhoof",
    "Unstable Ghoul",
    "Explosive Sheep",
    "Abomination",
    "Plated Beetle",
  ],

  trigger: () => "deathrattle",
  move: ({ table }) => table.kill(table.some(4)),

  deliver({ random, table, text, cards }, payload) {
    const company = random.chance(0.6) ? table.some(3) : [];
    const card = cards.make(
      "minion",
      text.around(text.block("deathrattle", payload({ trigger: "deathrattle", staged: true, depth: 0 }))),
    );
    table.kill([table.summon(card), ...company]);
  },

  fired: (moment) => moment.triggered(/ deathrattle$/),
  during: ANY_SEQUENCE,
  english: { triggers: { deathrattle: () => "Deathrattle" } },
};
