import { nameAmong } from "../../commands.js";
import { unquote } from "../../frames/frame.js";
import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { effect, LIMITS } from "../../model.js";

/** What every card mechanic needs: minions on the table, and spells to carry effects. */
export const cards: Mechanic = {
  name: "cards",
  groups: CORE_CARDS,
  stock: ["Wisp", "Goldshire Footman", "Bloodfen Raptor", "Chillwind Yeti"],

  commands: {
    end: { examples: ["end"], isSequence: true, moves: () => ["end"] },
    play: {
      examples: ['play "Ash" on hero0 slot 1', "play #1 on #2"],
      isSequence: true,
      moves({ frame, aims }) {
        const { hand, board } = frame.players.value[frame.active];
        const slots = board.length < LIMITS.row ? ["", ...board.map((_, slot) => ` slot ${slot}`)] : [];
        return hand.flatMap((card) =>
          aims(unquote(card.quoted)).flatMap((aim) =>
            (card.health === undefined ? [""] : slots).map((slot) => `play ${nameAmong(card, hand)}${aim}${slot}`),
          ),
        );
      },
    },
    summon: { examples: ['summon 0 "Ash" slot 1 at 0,0'], isSequence: true },
    destroy: { examples: ["destroy #1"], isSequence: true },
    give: { examples: ['give 1 "Ash"'] },
  },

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

  // One minion for another, in the same row.
  tweak(draft) {
    const [gone] = draft.table.some(1);
    if (gone) draft.table.kill([gone]);
    draft.table.summon(draft.cards.minion(), gone?.player);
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
