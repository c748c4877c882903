import { duel } from "../../draft/attacks.js";
import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { effect, trigger } from "../../model.js";

/** A listener enters play in the middle of a Sequence, and must not hear its `after` events (TRIG-4). */
export const latecomers: Mechanic = {
  name: "latecomers",
  groups: WIDENED_CARDS,
  needs: ["play-phases", "tokens"],
  share: 0.7,

  // It comes in during every sort of command that has such events.
  move(draft) {
    const { random, cards, text } = draft;
    const actions = ["play", "cast", "summon", ...(draft.on("attack") ? ["attack"] : [])];
    const heard = actions.flatMap((action) => [
      trigger({ action, timing: "after", subject: "subject" }),
      effect(draft.on("armor") ? { type: "gainArmor", amount: 1 } : { type: "destroy", target: "enemyHero" }),
    ]);
    const summon = { type: "summon", card: cards.make("minion", heard).name, count: 1 };
    if (draft.on("attack") && random.chance(0.7))
      duel(
        draft,
        text.block(random.pick([{ action: "attack", timing: "on", subject: "subject" }, "selfDamaged"]), [summon]),
      );
    else draft.deliver((scope) => [summon, ...(random.chance(0.5) ? [] : text.effects(scope, 1))]);
  },

  fired: (moment) => moment.logged("Summoned") && moment.triggered(/ after /),
  during: ANY_SEQUENCE,
};
