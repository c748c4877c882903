import { nameAmong } from "../../commands.js";
import { attack, duel } from "../../draft/attacks.js";
import type { Draft } from "../../draft/draft.js";
import { COMBAT } from "../../groups.js";
import type { Mechanic } from "../../mechanic.js";
import { keyword, opponentOf, quote } from "../../model.js";

/** The `attack` command, with the keywords that decide who may attack whom. */
export const attacking: Mechanic = {
  name: "attack",
  groups: COMBAT,
  needs: ["damage"],
  isMode: true,
  stock: ["Sen'jin Shieldmasta", "Stonetusk Boar", "Thrallmar Farseer", "Wolfrider", "Young Dragonhawk"],

  commands: {
    attack: {
      examples: ["attack #1 hero1", 'attack "Ash" #2'],
      isSequence: true,
      moves({ level, frame }) {
        if (!level.combat) return [];
        const { active, inPlay } = frame;
        const [own, enemy] = [active, 1 - active].map((player) =>
          frame.players.value[player].board.map((minion) => nameAmong(minion, inPlay)),
        );
        return own.flatMap((attacker) =>
          [`hero${1 - active}`, ...enemy].map((defender) => `attack ${attacker} ${defender}`),
        );
      },
    },
  },

  template({ level }) {
    level.combat = true;
    return false;
  },

  keyword: ({ random }) => random.pick(["charge", "charge", "windfury", "windfury", "taunt"]),

  play(draft) {
    const { random, table } = draft;
    if (random.chance(0.15)) return doubtfulAttack(draft);
    if (random.chance(0.2)) table.end();
    if (random.chance(0.4) || !attack(draft)) duel(draft);
  },

  // The same cards in a level without combat, which some of them make invalid (COM-1).
  finish(draft) {
    if (draft.random.chance(0.03)) draft.refuse({ ...draft.level, combat: draft.random.pick([false, undefined]) }, 12);
  },

  fired: (moment) => moment.logged("Attacked"),
  during: ["attack"],
  errors: ["not your minion", "no attack", "already attacked", "asleep", "not an enemy", "taunt in the way"],
};

/** A newcomer with any keywords tries to attack one with any keywords, so that the reasons to refuse meet (COM-6). */
function doubtfulAttack(draft: Draft): void {
  const { random, cards, table, swarm, now } = draft;
  const [attacker, defender] = [now.active, opponentOf(now.active)].map((player) => {
    const words = swarm.each("keyword", [], () => draft.random.chance(0.5));
    const text = [...words, ...(player === now.active ? [] : ["taunt"])].map(keyword);
    return table.summon(cards.make("minion", text, { attack: random.int(0, 2) }), player);
  });
  if (random.chance(0.5)) random.several(2, 2, () => table.end());
  draft.aside(
    `attack ${quote(attacker.card.name)} ${random.pick([quote(defender.card.name), `hero${defender.player}`])}`,
  );
}
