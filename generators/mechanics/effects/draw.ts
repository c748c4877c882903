import { countOf } from "../../draft/forecast.js";
import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { type Amount, LIMITS, PLAYERS, quote } from "../../model.js";

export const draw: Mechanic = {
  name: "draw",
  groups: CORE_CARDS,
  needs: ["cards"],
  stock: ["Loot Hoarder", "Novice Engineer", "Acolyte of Pain", "Mana Tide Totem", "Arcane Intellect", "Shield Block"],

  commands: { draw: { examples: ["draw 0"], isSequence: true } },

  prepare(draft) {
    const { random, table, cards, size } = draft;
    const any = (): string => (random.chance(0.3) ? cards.offer("spell") : undefined)?.name ?? cards.token().name;
    for (const player of table.players) player.deck = random.several(...size.deck, any);
    // A hand a card or two from full, so that cards burn.
    if (random.chance(0.25)) {
      const player = random.pick([0, 1, 1] as const);
      table.players[player].hand = random.several(7, LIMITS.hand, any);
      draft.now.hands[player] = table.players[player].hand.length;
    }
  },

  effect: ({ text }, scope) => ({ type: "draw", count: text.amount(scope, 1, 2) }),

  move(draft) {
    const player = draft.random.pick(PLAYERS);
    draft.say(draft.random.chance(0.8) ? `draw ${player}` : `give ${player} ${quote(draft.cards.token().name)}`);
    draft.now.hands[player]++;
  },

  forecast: {
    draw({ hands }, drawn, owner) {
      hands[owner] += countOf(drawn);
    },
  },

  fired: (moment) => moment.logged("Drew", "Fatigue"),
  during: ANY_SEQUENCE,
  english: {
    effects: {
      draw: (e: { count: Amount }, say) => (e.count === 1 ? "Draw a card" : `Draw ${say.amount(e.count)} cards`),
    },
  },
};
