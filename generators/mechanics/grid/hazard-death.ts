import type { Draft } from "../../draft/draft.js";
import { BRIDGE } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";
import type { Effect } from "../../model.js";

/** The one way by which a step reaches the cards: a body is destroyed, and its Deathrattle runs. */
export const hazardDeath: Mechanic = {
  name: "hazard-death",
  groups: BRIDGE,
  needs: ["bodies", "sink", "deathrattle"],

  stage: (draft) => trap(draft, draft.text.effects({ trigger: "deathrattle", staged: true, depth: 0 }, 5)),

  deliver(draft, payload) {
    trap(draft, payload({ trigger: "deathrattle", staged: true, depth: 0 }));
    draft.step(draft.random.pick([0, 0.15, 0.3]));
  },

  fired: (moment) => moment.isStep && moment.logged("DeathPhase"),
  during: IN_A_STEP,
};

/** A minion with these effects as its Deathrattle, which the next step destroys. */
export function trap({ board, table, cards, text }: Draft, effects: Effect[]): void {
  const at = board.tile();
  board.put(board.objectThatIs("SINK"), at);
  table.summon(cards.make("minion", text.around(text.block("deathrattle", effects))), undefined, { at, trapped: true });
}
