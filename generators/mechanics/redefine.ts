import { CORE_CARDS } from "../groups.js";
import type { Mechanic } from "../mechanic.js";
import { quote } from "../model.js";

export const redefine: Mechanic = {
  name: "redefine",
  groups: CORE_CARDS,
  needs: ["cards"],

  // The old definition stays on what exists already; decks and effects get the new one (CARD-6).
  move(draft) {
    const { random, cards, table, text } = draft;
    const old = random.chance(0.5) ? cards.token() : table.some(1)[0]?.card;
    const card = cards.sketch("minion", text.around(), random.chance(0.8) && old ? { name: old.name } : {});
    draft.say(`define ${JSON.stringify(card)}`);
    if (random.chance(0.2) && draft.on("history")) {
      draft.undo();
      draft.aside(`give 0 ${quote(card.name)}`);
    } else if (random.chance(0.5)) table.summon(card);
  },

  fired: (moment) => moment.is("define"),
  during: ["define"],
};
