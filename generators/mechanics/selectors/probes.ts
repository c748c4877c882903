import type { Draft } from "../../draft/draft.js";
import type { Scope } from "../../draft/hooks.js";
import { deeper, KEYWORDS } from "../../draft/text.js";
import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { type Amount, type Effect, keyword, PLAYERS, type Selector } from "../../model.js";
import { OPS, STATS } from "./selectors.js";

/** Keeps a sum above 0, so that a negative part of it shows. */
const BASE = 200;
const MOST_TERMS = 7;

/** Most of what a selector covers leaves no trace, since an effect passes over it. A probe logs it as an amount of Armor. */
export const probes: Mechanic = {
  name: "probes",
  groups: WIDENED_CARDS,
  needs: ["amounts", "armor", "listeners"],
  share: 0.9,

  effect: (draft, scope) => (scope.depth > 0 ? undefined : probe(draft, scope)),

  // Cards of every type for the tests to pass or fail.
  prepare({ random, cards, table, text }) {
    const clauses = [
      keyword(random.pick(KEYWORDS)),
      ...text.block(text.triggerName(), [{ type: "gainArmor", amount: 1 }]),
    ];
    table.hand(cards.make("spell", clauses), random.pick(PLAYERS));
  },

  // What the other effects have left behind, and what each trigger knows.
  deliver: (draft, payload) => draft.deliver((scope) => [...payload(scope).slice(0, 12), probe(draft, scope)]),

  // A condition shows only by whether its trigger runs, so it is held at the ends of an amount's range.
  move(draft) {
    const { random, cards, table, text } = draft;
    const blocks = random.several(3, 3, () => {
      const stat = { stat: random.pick(STATS), of: random.pick(["subject", "self"]) };
      const [left, right] = random.pick<Amount[]>([
        [stat, 0],
        [{ sum: [999, stat] }, 999],
      ]);
      const heard = { action: random.pick(["damage", "death"]), timing: "on", subject: "subject" };
      return text.block({ ...heard, if: { left, op: random.pick(OPS), right } }, [
        { type: "gainArmor", amount: { sum: [BASE, stat] } },
      ]);
    });
    const listener = table.summon(cards.make("minion", blocks.flat(), { health: 1 }));
    if (draft.on("damage")) table.damage(3, [listener, ...table.some(2)]);
    else table.kill([listener]);
  },

  fired: ({ log }) => log.some(({ name, text }) => name === "GainedArmor" && Number(text.split(" ")[2]) > BASE / 2),
  during: ANY_SEQUENCE,
};

function probe({ random, text, swarm }: Draft, scope: Scope): Effect {
  const inner = deeper(deeper(scope));
  // One selector of each mechanic that has any here.
  const offered = swarm.each("selector", [inner]).filter((selector) => selector !== undefined);
  const selectors: Selector[] = [
    ...(scope.aim ? [scope.aim] : []),
    ...offered,
    ...random.several(3, 3, () => swarm.one("selector", inner) ?? text.target(inner)),
  ];
  const terms = selectors
    .slice(0, MOST_TERMS)
    .map((selector): Amount => (random.chance(0.7) ? { count: selector } : { stat: random.pick(STATS), of: selector }));
  return { type: "gainArmor", amount: { sum: [BASE, ...terms] } };
}
