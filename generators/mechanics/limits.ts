import type { Draft } from "../draft/draft.js";
import { CORE_CARDS } from "../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../mechanic.js";
import { aura, type Effect, effect, LIMITS, quote, trigger } from "../model.js";

const hit = (target: string): Effect => ({ type: "dealDamage", target, amount: 1 });

export const limits: Mechanic = {
  name: "limits",
  groups: CORE_CARDS,
  needs: ["hit-triggers", "deathrattle", "tokens", "draw", "gain-attack", "destroy"],
  share: 0.14,

  template(draft) {
    if (draft.random.chance(0.65)) return false;
    draft.level.chooser = "random";
    draft.random.pick([echoes, echoes, bothBounds])(draft);
    return true;
  },

  // Last, because what a stop leaves on the table makes every later Sequence as costly.
  finale(draft) {
    const { random, swarm, cards, text } = draft;
    const name = cards.freshName();
    const again: Effect[] = [
      { type: "summon", card: name, count: 1 },
      { type: "destroy", target: "allMinions" },
    ];
    const auras = [1, 2, 3]
      .flatMap(() => swarm.each("aura", []).map(aura))
      .filter((clause) => !JSON.stringify(clause).includes("Multiplier"));
    const own = random.chance(0.5) ? [text.effect({ trigger: "deathrattle", depth: 0 })] : [];
    cards.make("minion", [...auras, ...text.block("deathrattle", [...again, ...own])], { name });
    draft.deliver((scope) => [...text.effects(scope), ...again]);
    draft.aside(random.pick(["end", "draw 0", "undo", `give 0 ${quote(name)}`]));
  },

  fired: (moment) => moment.frame.error?.endsWith(" limit") === true,
  during: ANY_SEQUENCE,
  errors: ["Death Phase limit", "Trigger depth limit", "Event limit"],
};

/** Triggers that answer each other's hits. Over 32 of them nest too deep; fewer log too much. */
function echoes(draft: Draft): void {
  const { random, cards, table } = draft;
  const on = random.pick(["anyMinionDamaged", "friendlyMinionDamaged"]);
  const card = cards.make("minion", random.several(7, 8, () => [trigger(on), effect(hit("self"))]).flat(), {
    health: 999,
  });
  const minions = random.several(3, 5, () => table.summon(card, 0));
  table.damage(1, minions.slice(0, random.int(1, 2)), random.pick([[], [1]] as const));
}

/** Each level logs a 32nd of the Event limit, so that both bounds fall at about one activation (SEQ-3). */
function bothBounds(draft: Draft): void {
  const { random, cards, table } = draft;
  const fatigue = { type: "draw", count: 10 };
  const level = [fatigue, fatigue, { type: "gainAttack", target: "allMinions", amount: 1 }, hit("allMinions")];
  const card = cards.make("minion", random.several(3, 3, () => [trigger("selfDamaged"), ...level.map(effect)]).flat(), {
    health: 999,
  });
  const minions = random.several(11, 11, (i) => table.summon(card, i < LIMITS.row ? 0 : 1));
  table.damage(1, minions.slice(0, random.int(1, 11)));
}
