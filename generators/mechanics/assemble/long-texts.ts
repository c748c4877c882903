import type { Draft } from "../../draft/draft.js";
import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { type Card, type Clause, LIMITS, quote } from "../../model.js";

const LONG = LIMITS.clauses - 4;

/** Two long halves make a text of more clauses and triggers than a card may have (ASM-1), and its last ones are set off. */
export const longTexts: Mechanic = {
  name: "long-texts",
  groups: CORE_CARDS,
  needs: ["assemble", "hit-triggers"],
  share: 0.3,

  // Each frame prints such a text, so a case has one.
  move(draft) {
    if (!draft.isFirst("long text")) return;
    const { random, cards, table, text } = draft;
    const nesting = text.block("selfDamaged", [{ type: "dealDamage", target: "self", amount: 1 }]);
    const last = random.chance(0.6) ? nesting : text.block("selfDamaged");
    const [top, bottom] = [filled(draft, []), filled(draft, last)];
    const base = cards.make("minion", top, { split: top.length, health: random.int(4, 9) });
    const donor = cards.make("minion", bottom, { split: 0 });
    draft.say(`assemble ${quote(base.name)} ${quote(donor.name)} bottom`);
    const result: Card = { ...base, name: `${base.name} (Assembled)`, text: [...top, ...bottom] };
    const minion = table.summon(result);
    table.damage(1, [minion]);
    table.kill([minion]);
  },

  fired: (moment) => moment.logged("Assembled") && [...moment.cards.values()].some(({ text }) => text.length > LONG),
  during: [...ANY_SEQUENCE, "assemble"],
};

/** A text of nearly the most clauses, which ends with these. */
function filled({ text }: Draft, last: Clause[]): Clause[] {
  let clauses = last;
  while (clauses.length + 2 <= LIMITS.clauses) {
    const on = text.triggerName();
    clauses = [...text.block(on, [text.effect({ trigger: on, depth: 1 })]), ...clauses];
  }
  return clauses;
}
