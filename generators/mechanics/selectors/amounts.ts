import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import type { Amount, Selector } from "../../model.js";

import { STATS } from "./selectors.js";

export const amounts: Mechanic = {
  name: "amounts",
  groups: WIDENED_CARDS,
  needs: ["selectors"],
  stock: ["Battle Rage"],

  amount({ random, text }, scope) {
    const forms = [
      () => ({ count: text.target(scope) }),
      () => ({ count: text.target(scope) }),
      () => ({ stat: random.pick(STATS), of: text.target(scope) }),
      () => ({ stat: random.pick(STATS), of: text.target(scope) }),
      () => ({ sum: random.several(2, 3, () => (random.chance(0.04) ? 999 : text.amount(scope, 0, 2))) }),
    ];
    return random.pick(forms)();
  },

  fired: (moment) => moment.ran("count", "statOf", "sum"),
  during: ANY_SEQUENCE,
  simpler: { sum: (piece) => [1, ...[piece.sum].flat()], count: () => [1, 0, 2], statOf: () => [1, 0, 2] },
  english: {
    amounts: {
      count: (a: { count: Selector }, say) => `the number of ${say.plural(a.count)}`,
      statOf: (a: { stat: string; of: Selector }, say) =>
        `the ${a.stat} of ${say.phrase(a.of).proper ? "" : "the first of "}${say.all(a.of)}`,
      sum: (a: { sum: Amount[] }, say) => a.sum.map(say.amount).join(" + "),
    },
  },
};
