import { countOf } from "../../draft/forecast.js";
import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { type Amount, LIMITS, quote } from "../../model.js";
import { copiesOf } from "../../phrases.js";

export const tokens: Mechanic = {
  name: "tokens",
  groups: CORE_CARDS,
  needs: ["cards"],
  share: 1.5,
  stock: [
    "Harvest Golem",
    "Haunted Creeper",
    "Nerubian Egg",
    "Sludge Belcher",
    "Cairne Bloodhoof",
    "Murloc Tidehunter",
    "Imp Gang Boss",
    "Dragon Egg",
    "Zzeraku the Warped",
    "Imp Master",
    "Hogger",
  ],

  effect: ({ random, text, cards }, scope) => ({
    type: "summon",
    card: cards.token().name,
    count: text.amount(scope, 1, random.pick([1, 2, 2, 3])),
  }),

  finale(draft) {
    draft.deliver(() => [{ type: "summon", card: draft.cards.token().name, count: draft.random.int(6, 10) }]);
    draft.table.play(draft.cards.token());
    draft.aside(`summon ${draft.now.active} ${quote(draft.cards.token().name)}`);
  },

  forecast: {
    summon({ strangers }, summoned, owner) {
      strangers[owner] = Math.min(LIMITS.row, strangers[owner] + countOf(summoned));
    },
  },

  fired: (moment) => moment.ran("summon") && moment.logged("Summoned"),
  during: ANY_SEQUENCE,
  errors: ["board full"],
  english: { effects: { summon: (e: { card: unknown; count: Amount }, say) => `Summon ${copiesOf(e, say)}` } },
};
