import type { Draft } from "../../draft/draft.js";
import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { aura, type Node, type Selector } from "../../model.js";

import { OPS } from "../selectors/selectors.js";

export const statAuras: Mechanic = {
  name: "stat-auras",
  groups: WIDENED_CARDS,
  needs: ["selectors"],
  stock: ["Stormwind Champion"],

  aura: stats,

  prepare(draft) {
    draft.random.several(1, 2, () => draft.table.summon(draft.cards.make("minion", [aura(stats(draft))])));
  },

  // A minion's full Health changes although nothing buffs it, or an aura's giver comes or goes.
  fired(moment) {
    const gives = (id: number): boolean => moment.aurasOf(id).some(({ type }) => type === "stats");
    const changed =
      moment.frame.inHistory &&
      moment.frame.inPlay.some(({ id, fullHealth }) => {
        const was = moment.before.inPlay.find((minion) => minion.id === id);
        return was && was.fullHealth !== fullHealth && !moment.logged("Buffed", "Swapped");
      });
    return changed || moment.log.some(({ name, id }) => (name === "Summoned" || name === "Destroyed") && gives(id));
  },
  during: ANY_SEQUENCE,
  english: {
    modifiers: {
      stats: (m: { target: Selector; attack: number; health: number }, say) =>
        `+${m.attack}/+${m.health} for ${say.all(m.target)}`,
    },
  },
};

/** Often on a test that play, or another aura, can change. */
function stats({ random, text }: Draft): Node & { type: string } {
  const test = { stat: random.pick(["attack", "health"]), op: random.pick(OPS), value: random.int(1, 4) };
  const changing = random.pick<Selector>([
    "damaged",
    "doomed",
    { minus: ["minions", "doomed"] },
    { neighbours: "self" },
    test,
    { neighbours: test },
  ]);
  const target = random.chance(0.5)
    ? changing
    : text.target({ trigger: "aura", steady: true, depth: 0 }, ["allOtherMinions", "friendly", "self"]);
  return { type: "stats", target, attack: text.figure(0, 2), health: text.figure(0, 2) };
}
