import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { type Card, keyword, LIMITS, quote } from "../../model.js";
import { withArticle } from "../../phrases.js";

const HALVES = ["top", "bottom"];

export const assemble: Mechanic = {
  name: "assemble",
  groups: CORE_CARDS,
  needs: ["cards"],
  stock: ["Fleshshape"],

  commands: { assemble: { examples: ['assemble "Ash" "Elm" top'] } },

  // A pool with something in it, even if no trigger is switched on.
  prepare({ random, cards, text }) {
    random.several(2, 3, () =>
      cards.make("minion", text.around(text.block(text.triggerName())), {
        cost: random.pick([1, 2, 3, 4, 7, 8, 9, 10, 11]),
      }),
    );
  },

  effect(draft, scope) {
    const { random, text } = draft;
    if (!draft.choices.mayAsk(scope)) return undefined;
    return { type: "assemble", filter: random.chance(0.6) ? {} : { trigger: text.triggerName() } };
  },

  // Several results from one base, some equal, so that names are both reused and counted up.
  move(draft) {
    const { random, cards, table } = draft;
    const pool = cards.all.filter(
      (card) => card.type === "minion" && card.text.length > 0 && !draft.choices.wouldPause(card),
    );
    if (pool.length < 2) return;
    const [base, ...others] = random.shuffled(pool);
    const donors = others
      .filter(({ text, split }) => text[split - 1]?.kind === base.text[base.split - 1]?.kind)
      .slice(0, 2);
    const donorOf = (): Card => random.pick(donors.length > 0 ? donors : others);
    const line = (name: string, giver = donorOf(), half = random.pick(HALVES)): string =>
      `assemble ${quote(name)} ${quote(giver.name)} ${half}`;
    const donor = donorOf();
    const first = line(base.name, donor, random.pick([...HALVES, "bottom"]));
    const result = `${base.name} (Assembled)`;
    draft.say(first);
    if (draft.on("redefine") && random.chance(0.65)) {
      const text = [...base.text.slice(0, base.split), ...donor.text.slice(donor.split)];
      const changed = random.pick([
        { ...base, ...random.pick([{ cost: base.cost + 1 }, { attack: 7 }, { health: 7 }, { name: result }, {}]) },
        { ...donor, text: [...donor.text, keyword("rush")].slice(0, LIMITS.clauses) },
        // Equal to the result, but not made by Assemble.
        { ...base, name: result, text },
      ]);
      draft.say(`define ${JSON.stringify(changed)}`);
      draft.say(first);
    }
    const asDonor = `assemble ${quote(random.pick(others).name)} ${quote(result)} ${random.pick(HALVES)}`;
    draft.say(random.pick([first, line(base.name), line(result), line(result), asDonor]));
    // The pool has changed, or must not have.
    if (random.chance(0.4))
      draft.deliver((scope) =>
        draft.choices.mayAsk(scope) ? [{ type: "assemble", filter: {} }] : draft.text.effects(scope),
      );
    else if (random.chance(0.7)) table.kill([table.summon({ ...base, name: result })]);
  },

  forecast: {
    assemble({ hands }, _, owner) {
      hands[owner] += 1;
    },
  },
  asks: { assemble: ["base", "donor", "half"] },

  fired: (moment) => moment.logged("Assembled"),
  during: [...ANY_SEQUENCE, "assemble"],
  errors: ["text unchanged", "text ill-formed"],
  english: {
    effects: {
      assemble: ({ filter }: { filter: { trigger?: string } }, say) =>
        `Assemble a minion${filter.trigger ? ` with ${withArticle(say.triggerNoun(filter.trigger))}` : ""}`,
    },
  },
};
