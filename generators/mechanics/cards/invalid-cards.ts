import type { Draft } from "../../draft/draft.js";
import { spoil } from "../../draft/spoil.js";
import { INPUT } from "../../groups.js";
import type { Mechanic } from "../../mechanic.js";
import { type Card, effect, trigger } from "../../model.js";

const NAMES = [
  "",
  " a",
  "a ",
  "a\u0000",
  "a\u001fb",
  "a\u007f",
  "\u009f",
  "\u00a0~",
  "x".repeat(60),
  "x".repeat(61),
  "🐍".repeat(60),
];
const KEYWORD_EDGES = ["", "a1", "1a", "é", "x".repeat(20), "x".repeat(21)];

/** `define` with one slip in a good card: the cheapest way to try each check of a validator. */
export const invalidCards: Mechanic = {
  name: "invalid-cards",
  groups: INPUT,
  needs: ["cards"],
  share: 0.8,

  move(draft) {
    const { random, cards, text } = draft;
    random.several(3, 7, () => {
      const effects = text.effects({ depth: 0 }, 2).map(effect);
      const card = random.chance(0.5) ? cards.sketch("minion", text.around()) : cards.sketch("spell", effects);
      const spoiled = random.chance(0.65)
        ? spoil(random, card, ({ field }) => random.chance(0.3) || !Object.hasOwn(card, field))
        : breakARule(draft, card);
      draft.sayMalformed(
        `define ${random.chance(0.03) ? JSON.stringify(spoiled).slice(0, -1) : JSON.stringify(spoiled)}`,
      );
    });
  },

  fired: ({ frame }) => frame.error === "invalid card",
  during: ["refused card"],
  errors: ["invalid card"],
};

/** What no change of one value is likely to hit. */
function breakARule(draft: Draft, card: Card): unknown {
  const { random, cards, swarm } = draft;
  const other = random.pick([cards.token(), ...cards.all]).name;
  const general = [
    { name: random.pick(NAMES) },
    { name: other },
    { split: card.text.length + random.pick([0, 1]) },
    { text: [{ kind: "keyword", keyword: random.pick(KEYWORD_EDGES) }], split: 0 },
    {
      text: random.shuffled([...card.text, trigger("endOfTurn"), { kind: "keyword", keyword: "taunt" }]).slice(1),
      split: 0,
    },
    {
      text: [
        trigger("deathrattle"),
        effect({ type: "summon", card: random.pick([other, card.name, "Nobody"]), count: 1 }),
      ],
      split: 0,
    },
    { text: card.text.toSpliced(random.pick([0, card.text.length]), 0, trigger("endOfTurn")), split: 0 },
    { $schema: null, type: random.pick(["minion", "spell"]) },
  ];
  const particular = random.chance(0.5) ? swarm.one("misprint") : undefined;
  return { ...card, ...(particular ? { text: particular, split: 0 } : random.pick(general)) };
}
