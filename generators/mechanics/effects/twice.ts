import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { effect } from "../../model.js";

/** The same thing twice, with a small change between. That is what a stale cache, a dirty flag or a reused buffer takes to show. */
export const twice: Mechanic = {
  name: "twice",
  groups: CORE_CARDS,
  needs: ["cards"],
  share: 1.5,

  // Within one Sequence, or in two commands.
  deliver(draft, payload) {
    const { random, cards, table, text, swarm } = draft;
    if (random.chance(0.5)) {
      draft.deliver((scope) => {
        const read = payload(scope).slice(0, 3);
        return [...read, ...text.effects(scope, 2), ...read];
      });
      return;
    }
    const scope = { staged: true, depth: 0 };
    // Any mechanic may keep what it has read, and any may change it.
    const spell = cards.make(
      "spell",
      [...payload(scope), ...(random.chance(0.5) ? text.medley(scope, 8) : [])].map(effect),
    );
    table.play(spell);
    swarm.each("tweak", [], () => draft.random.chance(0.4));
    table.play(spell);
  },

  // Across all that has happened since.
  move({ random, table }) {
    for (const card of random.shuffled(table.played).slice(0, 2)) table.play(card);
  },

  fired({ log }) {
    const events = log.filter(({ name }) => name !== "Triggered").map(({ text }) => text);
    const firstPlaces = new Map<string, number>();
    return events.some((text, i) => {
      if (!firstPlaces.has(text)) firstPlaces.set(text, i);
      return (firstPlaces.get(text) as number) < i - 1;
    });
  },
  during: ANY_SEQUENCE,
};
