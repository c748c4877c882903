import { CORE_CARDS } from "../../groups.js";
import type { Mechanic } from "../../mechanic.js";

export const endOfTurn: Mechanic = {
  name: "end-of-turn",
  groups: CORE_CARDS,
  needs: ["cards"],
  stock: ["Baron Geddon", "Imp Master", "Hogger", "Mana Tide Totem"],

  trigger: () => "endOfTurn",
  tweak: ({ table }) => table.end(),
  move: ({ table }) => table.end(),

  deliver(draft, payload) {
    const { table, text, cards } = draft;
    const card = cards.make(
      "minion",
      text.around(text.block("endOfTurn", payload({ trigger: "endOfTurn", staged: true, depth: 0 }))),
    );
    table.summon(card, draft.now.active);
    if (draft.on("listeners") && draft.random.chance(0.4)) {
      // The same in the command's second Sequence (CMD-7).
      const effects = payload({ trigger: "on startOfTurn", depth: 0 });
      table.summon(
        cards.make("minion", text.block({ action: "startOfTurn", timing: "on", subject: "heroes" }, effects), {
          health: 1,
        }),
      );
    }
    table.end();
  },

  fired: (moment) => moment.triggered(/\d endOfTurn$/),
  during: ["end"],
  english: { triggers: { endOfTurn: () => "At the end of your turn" } },
};
