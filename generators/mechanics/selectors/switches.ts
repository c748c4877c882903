import { deeper } from "../../draft/text.js";
import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { type Effect, effect, isNode, type Selector, trigger } from "../../model.js";

type Switch = { on: Selector; cases: Record<string, Effect[]>; default?: Effect[] };

/** It always covers two entities, and so stops the Sequence. */
export const STOP: Effect = { type: "switch", on: "heroes", cases: {} };

export const switches: Mechanic = {
  name: "switch",
  groups: WIDENED_CARDS,
  needs: ["random-picks"],
  stock: ["Shadowform"],

  effect(draft, scope) {
    const { random, text, cards } = draft;
    if (scope.depth > 1) return undefined;
    const branch = (): Effect[] => (random.chance(0.3) ? [] : text.effects(deeper(scope), 2));
    const power = draft.now.powers[draft.now.active];
    const ofPower = power !== undefined && random.chance(0.5);
    const likely = [...(ofPower ? [power] : draft.now.minions.map(({ card }) => card)), ...cards.all.slice(-1)].map(
      ({ name }) => name,
    );
    const names = random.shuffled([...likely, random.pick(["hero0", "constructor"])]).slice(0, 4);
    const single =
      scope.trigger === undefined || scope.trigger === "battlecry" ? "chosen" : { random: 1, of: "allMinions" };
    const on = ofPower
      ? random.pick<Selector>([{ and: ["friendly", "heroPower"] }, { and: ["friendly", "heroPower"] }, "heroPower"])
      : random.chance(0.7)
        ? single
        : text.target(scope, ["self", "enemyHero", "subject", "heroPower"]);
    // One list serves several names, which keeps the case small.
    const shared = branch();
    return {
      type: "switch",
      on,
      cases: Object.fromEntries(names.map((name) => [name, random.chance(0.5) ? shared : []])),
      ...(random.chance(0.7) && { default: branch() }),
    };
  },

  // The cheapest stop there is, so it is the one to meet every other mechanic, with play going on behind it (SEQ-4).
  move(draft) {
    draft.deliver((scope) => [...draft.text.medley(scope, 3), STOP]);
    draft.deliver((scope) => draft.text.medley(scope, 4));
  },

  misprint({ random }) {
    const cases = Object.fromEntries(random.several(8, 9, (i) => [`Case ${i}`, []]));
    const named = [{ type: "summon", card: "Nobody", count: 1 }];
    return [
      trigger("battlecry"),
      effect({
        type: "switch",
        on: "self",
        cases: {},
        ...random.pick([{ cases }, { cases: { A: named } }, { default: named }]),
      }),
    ];
  },

  fired: (moment) => moment.ran("switch"),
  during: ANY_SEQUENCE,
  errors: ["Ambiguous switch"],
  simpler: {
    switch: (piece) => [...Object.values(isNode(piece.cases) ? piece.cases : {}), piece.default ?? []].flat(),
  },
  english: {
    effects: {
      switch(e: Switch, say) {
        const branches = Object.entries(e.cases).map(([name, effects]) => `if ${name}, ${say.effects(effects)}`);
        return `By the name of ${say.one(e.on)}: ${[...branches, `otherwise, ${say.effects(e.default ?? [])}`].join("; ")}`;
      },
    },
  },
};
