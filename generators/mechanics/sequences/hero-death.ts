import type { Draft } from "../../draft/draft.js";
import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { keyword, opponentOf, quote } from "../../model.js";

export const heroDeath: Mechanic = {
  name: "hero-death",
  groups: CORE_CARDS,
  needs: ["damage"],

  move(draft) {
    if (!draft.on("history")) return;
    draft.save();
    kill(draft);
    draft.load();
  },

  finale(draft) {
    kill(draft);
    draft.random.several(1, 2, () =>
      draft.aside(draft.random.pick(["end", "draw 2", "choose 1", "wait", "save", "undo", "give 0 Nobody"])),
    );
  },

  fired: (moment) => moment.log.some(({ text }) => text.startsWith("Destroyed hero")),
  during: ANY_SEQUENCE,
  errors: ["game over"],
};

/** Twice the most damage, to get through the Armor; with other effects around, which go on after the death. */
function kill(draft: Draft): void {
  const { random, text, table } = draft;
  const witnessed = random.chance(0.6);
  if (witnessed) {
    // A hero is dead only after the Phase that killed it, so this Deathrattle is what meets a dead hero.
    const effects = text.medley({ trigger: "deathrattle", depth: 0, aim: "allOtherCharacters" }, 10);
    table.summon(draft.cards.make("minion", text.block("deathrattle", effects)));
  }
  if (!witnessed && random.chance(0.5)) {
    const heroes = random.pick([[0], [1], [0, 1]] as const);
    table.damage(999, [], heroes);
    table.damage(30, table.some(2), heroes);
    return;
  }
  const blow = {
    type: "dealDamage",
    target: random.pick(["enemyHero", "enemyHero", "allOtherCharacters"]),
    amount: 999,
  };
  const blows = [blow, blow, ...(witnessed ? [{ type: "destroy", target: "allOtherMinions" }] : [])];
  if (draft.on("end-of-turn") && random.chance(0.4)) {
    // The one command that has more to do after its Sequence (CMD-6, CMD-7).
    const next = draft.on("listeners") ? text.block({ action: "startOfTurn", timing: "on", subject: "heroes" }) : [];
    table.summon(draft.cards.make("minion", [...text.block("endOfTurn", blows), ...next]), draft.now.active);
    table.end();
  } else if (draft.on("attack-listeners") && random.chance(0.5)) {
    // An attack goes on after the Phase that killed its defender (COM-7).
    const heard = { action: "attack", timing: "on", subject: "subject" };
    const attacker = draft.cards.make("minion", [keyword("charge"), ...text.block(heard, blows)], {
      attack: 1,
      health: 9,
    });
    table.summon(attacker, draft.now.active);
    draft.say(`attack ${quote(attacker.name)} hero${opponentOf(draft.now.active)}`);
  } else draft.deliver((scope) => random.shuffled([...blows, ...text.effects(scope)]));
}
