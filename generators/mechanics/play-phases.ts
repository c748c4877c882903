import type { Draft } from "../draft/draft.js";
import { WIDENED_CARDS } from "../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../mechanic.js";
import type { Trigger } from "../model.js";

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

  fired: (moment) => moment.triggered(/ after | on play| on cast/),
  during: ANY_SEQUENCE,
};

function heard(draft: Draft): Trigger {
  const [action, timing] = draft.random.pick(HEARD);
  return pattern(draft, action, timing);
}
