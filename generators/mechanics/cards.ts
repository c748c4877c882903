import { CORE_CARDS } from "../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../mechanic.js";
import { effect, LIMITS } from "../model.js";

/** What every card mechanic needs: minions on the table, and spells to carry effects. */
export const cards: Mechanic = {
  name: "cards",
  groups: CORE_CARDS,
  stock: ["Wisp", "Goldshire Footman", "Bloodfen Raptor", "Chillwind Yeti"],

  prepare(draft) {
    const { random, table } = draft;
    random.several(...draft.size.minions, () => table.summon(draft.cards.minion()));
    if (random.chance(0.9))
      draft.level.seed = random.chance(0.9) ? random.int(1, LIMITS.seed) : random.pick([1, LIMITS.seed]);
    if (!draft.on("pause")) draft.level.chooser = "random";
    // Some heroes have little Armor, or none, so that Health is lost too.
    for (const player of table.players) {
      if (random.chance(0.3)) Object.assign(player, { armor: random.chance(0.5) ? undefined : random.int(0, 40) });
      else if (random.chance(0.5)) player.health = random.int(1, 30);
    }
  },

  move(draft) {
    const { random, table } = draft;
    const offered = random.chance(0.4) ? draft.cards.offer("spell") : undefined;
    if (offered || random.chance(0.4)) table.play(offered ?? draft.cards.minion());
    else if (random.chance(0.7)) table.summon(draft.cards.minion());
    else table.end();
  },

  deliver(draft, payload) {
    const text = payload({ staged: true, depth: 0 }).map(effect);
    // A spell's triggers and auras do nothing, and a trigger takes the effects after it (CARD-4).
    if (draft.random.chance(0.1)) text.splice(draft.random.int(0, text.length), 0, ...draft.text.around().slice(0, 6));
    draft.table.play(draft.cards.make("spell", text));
  },

  fired: (moment) => moment.logged("Cast", "Summoned"),
  during: ANY_SEQUENCE,
  english: {
    selectors: {
      self: () => ({ proper: "this minion" }),
      chosen: () => ({ proper: "the target" }),
      enemyHero: () => ({ proper: "the enemy hero" }),
      allMinions: () => ({ noun: "minion" }),
      allOtherMinions: () => ({ adjectives: ["other"], noun: "minion" }),
      allOtherCharacters: () => ({ adjectives: ["other"], noun: "character" }),
    },
  },
};
