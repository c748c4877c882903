import type { Draft } from "../../draft/draft.js";
import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { effect, type Trigger } from "../../model.js";

import { pattern } from "./listeners.js";

const HEARD = [
  ["play", "on"],
  ["cast", "on"],
  ["summon", "on"],
  ["play", "after"],
  ["cast", "after"],
  ["summon", "after"],
  ["summon", "after"],
];

export const playPhases: Mechanic = {
  name: "play-phases",
  groups: WIDENED_CARDS,
  needs: ["listeners"],
  stock: ["Knife Juggler", "Violet Teacher", "Gadgetzan Auctioneer", "Wild Pyromancer"],

  trigger: heard,

  // Two listeners, so that the order of Phases and of events shows.
  prepare(draft) {
    const { random, table, cards, text } = draft;
    table.summon(
      cards.make("minion", random.several(2, 3, () => text.block(heard(draft))).flat(), { health: random.int(3, 12) }),
      0,
    );
  },

  move: ({ table, cards }) => table.play(cards.minion()),

  // A listener changes the table, the card's target too, between the card's leaving the hand and its effects (SEQ-5).
  deliver(draft, payload) {
    const { random, table, cards, text } = draft;
    const action = random.pick(["cast", "play"]);
    const change = [
      ...text.medley({ trigger: `on ${action}`, depth: 0, aim: "allOtherMinions" }, 2),
      { type: "destroy", target: random.pick(["allMinions", "self"]) },
    ];
    if (draft.on("tokens"))
      table.summon(
        cards.make("minion", text.block("deathrattle", [{ type: "summon", card: cards.token().name, count: 2 }])),
      );
    table.summon(cards.make("minion", text.block({ action, timing: "on", subject: "subject" }, change)));
    const effects = payload({ trigger: action === "play" ? "battlecry" : undefined, depth: 0, aim: "chosen" });
    table.play(
      action === "play"
        ? cards.make("minion", text.block("battlecry", effects))
        : cards.make("spell", effects.map(effect)),
    );
    draft.now.run(change, draft.now.active);
  },

  fired: (moment) => moment.triggered(/ after | on play| on cast/),
  during: ANY_SEQUENCE,
};

function heard(draft: Draft): Trigger {
  const [action, timing] = draft.random.pick(HEARD);
  return pattern(draft, action, timing);
}
