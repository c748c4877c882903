import { duel } from "../../draft/attacks.js";
import { COMBAT } from "../../groups.js";
import type { Mechanic } from "../../mechanic.js";
import { effect, trigger } from "../../model.js";
import { pattern } from "../sequences/listeners.js";

const TIMINGS = ["on", "on", "after"];

export const attackListeners: Mechanic = {
  name: "attack-listeners",
  groups: COMBAT,
  needs: ["attack", "listeners"],
  share: 1.3,
  stock: ["Blood Imp", "Hobgoblin", "Magnataur Alpha", "Wind-up Burglebot"],

  trigger: (draft) => pattern(draft, "attack", draft.random.pick(TIMINGS)),
  selector: ({ random }, scope) => (scope.trigger?.endsWith("attack") || random.chance(0.05) ? "defender" : undefined),

  // The effects are mostly aimed at one of the two fighters, so that they decide whether the blows fall (COM-7).
  deliver(draft, payload) {
    const { random, text } = draft;
    const timing = random.pick(TIMINGS);
    const effects = payload({
      trigger: `${timing} attack`,
      depth: 0,
      aim: random.pick(["defender", "defender", "subject", undefined]),
    });
    duel(draft, text.block({ action: "attack", timing, subject: "subject" }, effects));
  },

  misprint: ({ random }) => [
    trigger({ action: "attack", timing: random.pick(["after", "before"]), subject: "defender" }),
    effect({ type: "gainArmor", amount: 1 }),
  ],

  fired: (moment) => moment.triggered(/ attack$/),
  during: ["attack"],
  english: { selectors: { defender: () => ({ proper: "the defender" }) } },
};
