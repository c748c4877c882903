import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { aura } from "../../model.js";

export const redirect: Mechanic = {
  name: "redirect",
  groups: CORE_CARDS,
  needs: ["damage"],
  stock: ["Bolf Ramshield"],

  aura: () => ({ type: "damageRedirect" }),

  prepare({ random, table, cards }) {
    const card = cards.make("minion", [aura({ type: "damageRedirect" })], { health: random.pick([2, 5, 9, 20]) });
    random.several(1, 2, () => table.summon(card, random.pick([0, 1, 1] as const)));
  },

  // A minion with the aura is hit although its hero is not, in a command that can have aimed at the hero.
  fired(moment) {
    const aimed =
      moment.logged("Fatigue") || moment.ran("dealDamage") || (moment.is("damage") && /hero/i.test(moment.frame.line));
    if (!aimed) return false;
    return moment.before.players.value.some(({ board }, player) => {
      const guard = board.find(({ id }) => moment.aurasOf(id).some(({ type }) => type === "damageRedirect"));
      const hit = (who: string): boolean => moment.log.some(({ text }) => text.startsWith(`Damaged ${who} `));
      return guard !== undefined && hit(`#${guard.id}`) && !hit(`hero${player}`);
    });
  },
  during: ANY_SEQUENCE,
  english: { modifiers: { damageRedirect: () => "Damage to your hero goes to this minion instead" } },
};
