import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { aura, type Effect } from "../../model.js";

const SHOCK: Effect = { type: "dealDamage", target: "allOtherCharacters", amount: 1 };
const SNAPSHOT_AURAS: unknown[] = ["triggerMultiplier", "damageRedirect"];

/** An aura arrives in mid-Sequence, and what it would change happens just before or just after an Aura Update (AURA-1). */
export const auraTiming: Mechanic = {
  name: "aura-timing",
  groups: CORE_CARDS,
  needs: ["multipliers", "redirect", "tokens", "battlecry", "hit-triggers"],
  share: 0.7,

  move(draft) {
    const { random, cards, text, table } = draft;
    const on = random.pick(["battlecry", "selfDamaged"]);
    const modifier = random.pick([
      { type: "damageRedirect" },
      { type: "triggerMultiplier", trigger: on, stacking: "max", factor: 2 },
    ]);
    const giver = cards.make("minion", [aura(modifier), ...text.block(on, on === "battlecry" ? [SHOCK] : undefined)]);
    if (draft.on("listeners") && random.chance(0.6)) {
      const timing = draft.on("play-phases") ? random.pick(["on", "on", "after"]) : "on";
      table.summon(
        cards.make("minion", text.block({ action: "summon", timing, subject: "friendly" }, [SHOCK])),
        draft.now.active,
      );
    }
    if (random.chance(0.5)) table.play(giver);
    else draft.deliver(() => random.shuffled([{ type: "summon", card: giver.name, count: 1 }, SHOCK]));
  },

  fired(moment) {
    const arrival = moment.log.findIndex(
      ({ name, id }) => name === "Summoned" && moment.aurasOf(id).some(({ type }) => SNAPSHOT_AURAS.includes(type)),
    );
    return arrival >= 0 && moment.log.slice(arrival).some(({ name }) => name === "Triggered" || name === "Damaged");
  },
  during: ANY_SEQUENCE,
};
