import type { Draft } from "../../draft/draft.js";
import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { type Card, effect, effectsOf, PLAYERS, quote, trigger } from "../../model.js";

export const heroPowers: Mechanic = {
  name: "hero-powers",
  groups: WIDENED_CARDS,
  needs: ["cards"],
  stock: ["Lesser Heal", "Mind Spike", "Mind Shatter", "Shadowform"],

  commands: {
    power: {
      examples: ["power on hero1"],
      isSequence: true,
      moves({ frame, aims }) {
        const { power } = frame.players.value[frame.active];
        return power === undefined ? [] : aims(power).map((aim) => `power${aim}`);
      },
    },
  },

  prepare(draft) {
    const { random, table, cards, text } = draft;
    for (const player of PLAYERS) {
      if (random.chance(0.25)) continue;
      const power =
        (random.chance(0.2) ? cards.offer("power") : undefined) ??
        cards.make("power", text.effects({ staged: true, depth: 0 }).map(effect));
      table.players[player].power = power.name;
      draft.now.powers[player] = power;
    }
  },

  effect(draft, scope) {
    const { random, cards, text } = draft;
    if (scope.depth > 0 || random.chance(0.5)) return undefined;
    const known = cards.all.filter((card) => card.type === "power" && !draft.choices.wouldPause(card));
    const power =
      known.length > 0 && random.chance(0.7)
        ? random.pick(known)
        : cards.make("power", text.effects({ depth: 1 }, 2).map(effect));
    return { type: "setPower", card: power.name };
  },

  move(draft) {
    const { random } = draft;
    const power = draft.now.powers[draft.now.active];
    if (power && random.chance(0.05)) draft.aside(`give 0 ${quote(power.name)}`);
    else if (power || random.chance(0.6)) use(draft, power);
  },

  deliver(draft, payload) {
    const { cards, table } = draft;
    const power = cards.make("power", payload({ staged: true, depth: 0 }).map(effect));
    table.play(cards.make("spell", [effect({ type: "setPower", card: power.name })]));
    draft.now.powers[draft.now.active] = power;
    use(draft, power);
  },

  misprint: ({ random, cards }) => [
    trigger("battlecry"),
    effect(
      random.pick(
        [{ type: "setPower" }, { type: "createCard", count: 1 }].map((named) => ({
          ...named,
          card: random.pick([cards.token(), ...cards.all]).name,
        })),
      ),
    ),
  ],

  fired: (moment) => moment.logged("Used", "PowerSet"),
  during: ANY_SEQUENCE,
  errors: ["no power", "not for a hand"],
  english: { effects: { setPower: (e: { card: string }) => `Your hero power becomes ${e.card}` } },
};

function use(draft: Draft, power: Card | undefined): void {
  const effects = power ? effectsOf(power) : [];
  draft.say(`power${draft.table.aim(effects)}`);
  draft.table.ran(effects, draft.now.active);
}
