import { attack, duel } from "../../draft/attacks.js";
import { COMBAT } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { effect, type Selector } from "../../model.js";

export const freeze: Mechanic = {
  name: "freeze",
  groups: COMBAT,
  needs: ["attack", "selectors"],
  share: 1.3,
  stock: ["Blizzard", "Frost Elemental", "Frost Nova", "Frostbolt", "Shatter"],

  effect: ({ text }, scope) => ({
    type: "freeze",
    target: text.target(scope, ["self", "chosen", "allMinions", "allOtherMinions", "allOtherCharacters"]),
  }),
  selector: ({ random }) => (random.chance(0.4) ? "frozen" : undefined),

  // Whether a minion thaws depends on whose it is, whether it has attacked, and whether it is asleep (COM-5).
  move(draft) {
    const { random, cards, table, text } = draft;
    if (random.chance(0.6)) duel(draft);
    const effects = [{ type: "freeze", target: "allMinions" }, ...text.effects({ depth: 0, aim: "allMinions" }, 2)];
    table.play(cards.make("spell", effects.slice(0, random.int(1, 3)).map(effect)));
    random.several(1, 3, () => (random.chance(0.7) ? table.end() : attack(draft)));
  },

  fired: (moment) => moment.logged("Froze", "Thawed"),
  during: ANY_SEQUENCE,
  errors: ["frozen"],
  english: {
    effects: { freeze: (e: { target: Selector }, say) => `Freeze ${say.all(e.target)}` },
    selectors: { frozen: () => ({ adjectives: ["frozen"] }) },
  },
};
