import { CORE_CARDS } from "../../groups.js";
import type { Mechanic } from "../../mechanic.js";
import { effect, quote } from "../../model.js";

export const redefine: Mechanic = {
  name: "redefine",
  groups: CORE_CARDS,
  needs: ["cards"],

  commands: { define: { examples: ["define"] } },

  // The old definition stays on what exists already; decks and effects get the new one (CARD-6).
  move(draft) {
    const { random, cards, table, text } = draft;
    const old = random.chance(0.5) ? cards.token() : table.some(1)[0]?.card;
    const card = cards.sketch("minion", text.around(), random.chance(0.8) && old ? { name: old.name } : {});
    draft.say(`define ${JSON.stringify(card)}`);
    if (random.chance(0.2) && draft.on("history")) {
      draft.undo();
      draft.aside(`give 0 ${quote(card.name)}`);
    } else if (random.chance(0.3) && draft.on("history")) {
      // Two branches of the history that are equally long, and differ in one definition.
      draft.save();
      draft.undo();
      draft.say(`define ${JSON.stringify(cards.sketch("minion", [], { name: card.name }))}`);
      draft.load();
      table.summon(card);
    } else if (random.chance(0.5)) table.summon(card);
  },

  // Cards that keep their names, so that the pool keeps its size.
  tweak(draft) {
    const { random, cards, text } = draft;
    for (const { name, type } of random.shuffled(cards.all).slice(0, random.int(1, 3))) {
      const clauses = type === "minion" ? text.around() : text.effects({ depth: 1 }).map(effect);
      draft.say(`define ${JSON.stringify(cards.sketch(type, clauses, { name }))}`);
    }
  },

  fired: (moment) => moment.is("define"),
  during: ["define"],
};
