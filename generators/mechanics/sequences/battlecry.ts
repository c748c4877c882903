import { CORE_CARDS } from "../../groups.js";
import type { Mechanic } from "../../mechanic.js";

export const battlecry: Mechanic = {
  name: "battlecry",
  groups: CORE_CARDS,
  needs: ["cards"],
  stock: [
    "Novice Engineer",
    "Elven Archer",
    "Nightblade",
    "Dread Infernal",
    "Ravaging Ghoul",
    "Injured Blademaster",
    "Murloc Tidehunter",
    "Cruel Taskmaster",
    "Shieldmaiden",
    "Grimestreet Outfitter",
  ],

  trigger: () => "battlecry",

  deliver({ table, text, cards }, payload) {
    table.play(
      cards.make(
        "minion",
        text.around(text.block("battlecry", payload({ trigger: "battlecry", staged: true, depth: 0 }))),
      ),
    );
  },

  fired: (moment) => moment.triggered(/ battlecry$/),
  during: ["play"],
  english: { triggers: { battlecry: () => "Battlecry" } },
};
