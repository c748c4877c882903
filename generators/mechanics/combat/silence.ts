import { COMBAT } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import type { Selector } from "../../model.js";

export const silence: Mechanic = {
  name: "silence",
  groups: COMBAT,
  needs: ["attack", "selectors"],
  share: 1.3,
  stock: ["Ironbeak Owl", "Mass Dispel", "Silence", "Spellbreaker"],

  effect: ({ text }, scope) => ({
    type: "silence",
    target: text.target(scope, ["self", "chosen", "chosen", "allMinions", "allOtherMinions"]),
  }),

  // Whatever the other mechanics can do to a minion, then Silence, then more of it.
  move(draft) {
    const aim = draft.random.pick(["allMinions", "chosen"]);
    draft.deliver((scope) => [
      ...draft.text.medley({ ...scope, aim }, 4),
      { type: "silence", target: aim },
      ...draft.text.effects({ ...scope, aim }, 2),
    ]);
  },

  fired: (moment) => moment.logged("Silenced"),
  during: ANY_SEQUENCE,
  english: { effects: { silence: (e: { target: Selector }, say) => `Silence ${say.all(e.target)}` } },
};
