import type { Draft } from "../../draft/draft.js";
import { countOf } from "../../draft/forecast.js";
import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import type { Amount, Effect } from "../../model.js";
import { copiesOf, withArticle } from "../../phrases.js";

const PICKED = { from: "discover" };

export const discover: Mechanic = {
  name: "discover",
  groups: WIDENED_CARDS,
  needs: ["cards"],
  stock: ["Museum Curator", "Jeweled Scarab", "Eye of Orsis"],

  effect(draft, scope) {
    const { random, cards, text } = draft;
    if (random.chance(0.3))
      return {
        type: "createCard",
        card: random.chance(0.3) ? PICKED : cards.token().name,
        count: text.amount(scope, 1, 2),
      };
    return draft.choices.mayAsk(scope) ? offer(draft) : undefined;
  },

  // The effects after it use the picked card.
  move(draft) {
    const { random, text } = draft;
    const use = {
      type: random.pick(draft.on("tokens") ? ["createCard", "summon"] : ["createCard"]),
      card: PICKED,
      count: random.int(1, 2),
    };
    draft.deliver((scope) => [
      ...(draft.choices.mayAsk(scope) ? [offer(draft)] : []),
      ...random.shuffled([use, text.effect(scope)]),
    ]);
  },

  forecast: {
    createCard({ hands }, made, owner) {
      hands[owner] += countOf(made);
    },
    discover({ hands }, _, owner) {
      hands[owner] += 1;
    },
  },
  asks: { discover: ["discover"] },

  fired: (moment) =>
    moment.frame.choice.value.kind === "discover" || moment.log.some(({ text }) => text.startsWith("Chose discover")),
  during: [...ANY_SEQUENCE, "undo", "save", "load"],
  english: {
    effects: {
      createCard: (e: { card: unknown; count: Amount }, say) => `Add ${copiesOf(e, say)} to your hand`,
      discover({ filter }: { filter: { type?: string; trigger?: string; cost?: number } }, say) {
        const having = filter.trigger ? ` with ${withArticle(say.triggerNoun(filter.trigger))}` : "";
        return `Discover a ${filter.type ?? "card"}${having}${filter.cost === undefined ? "" : ` that costs ${filter.cost}`}`;
      },
    },
  },
};

function offer({ random, text }: Draft): Effect {
  const filter = {
    ...(random.chance(0.4) && { type: random.pick(["minion", "minion", "spell"]) }),
    ...(random.chance(0.3) && { trigger: text.triggerName() }),
    ...(random.chance(0.25) && { cost: random.int(0, 4) }),
  };
  return { type: "discover", filter };
}
