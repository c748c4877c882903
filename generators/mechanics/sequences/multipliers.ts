import type { Draft } from "../../draft/draft.js";
import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { aura, type Node } from "../../model.js";

export const multipliers: Mechanic = {
  name: "multipliers",
  groups: CORE_CARDS,
  needs: ["cards"],
  stock: ["Baron Rivendare", "Brann Bronzebeard"],

  aura: (draft) => multiplier(draft, draft.text.triggerName()),

  // Often two for one trigger, so that they stack or fail to.
  prepare(draft) {
    const { random, table, cards } = draft;
    const name = draft.text.triggerName();
    random.several(1, 2, () =>
      table.summon(cards.make("minion", [aura(multiplier(draft, name))]), random.pick([0, 0, 0, 1] as const)),
    );
  },

  move: (draft) =>
    void draft.table.summon(
      draft.cards.make("minion", draft.text.around([aura(multiplier(draft, draft.text.triggerName()))])),
    ),

  fired(moment) {
    if (!moment.logged("Triggered")) return false;
    const auras = moment.before.inPlay.flatMap(({ id }) => moment.aurasOf(id));
    const activations = moment.log.filter(({ name }) => name === "Triggered").map(({ text }) => text);
    const repeated = (): string[] => activations.filter((text, i) => activations.indexOf(text) < i);
    return auras.some(
      (node) => node.type === "triggerMultiplier" && repeated().some((text) => text.endsWith(` ${node.trigger}`)),
    );
  },
  during: ANY_SEQUENCE,
  english: {
    modifiers: {
      triggerMultiplier(m: { trigger: string; stacking: string; factor: number }, say) {
        const times =
          m.stacking === "max" ? `${m.factor} times` : `${m.factor - 1} more ${m.factor === 2 ? "time" : "times"}`;
        return `Your ${say.triggerNoun(m.trigger).replace(/y$/, "ie")}s trigger ${times}`;
      },
    },
  },
};

function multiplier({ random }: Draft, name: string): Node & { type: string } {
  return {
    type: "triggerMultiplier",
    trigger: name,
    stacking: random.pick(["max", "max", "additive"]),
    factor: random.pick([2, 2, 2, 3, 4]),
  };
}
