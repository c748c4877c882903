import { CORE_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

export const negation: Mechanic = {
  name: "negation",
  groups: CORE_GRID,
  needs: ["step"],
  words: ["NOT"],

  // Denials of what the legend says already, for one kind or for a group.
  prepare({ board, random }) {
    board.spellExactly([board.subject(), "IS", "NOT", board.property()]);
    if (random.chance(0.3)) {
      const noun = board.noun();
      board.spellExactly([noun, "IS", "NOT", noun]);
    }
  },

  sentence({ board, random }, words) {
    const [subject, verb, last] = words;
    const roll = random.int(1, 14);
    if (roll <= 2)
      board.spellExactly([
        ...random.pick([[subject], [board.noun()], ["ALL"], ["NOT", board.subject()]]),
        verb,
        "NOT",
        last,
      ]);
    else if (roll === 3) words.unshift("NOT");
    else if (roll === 4) words.splice(random.pick([0, words.length - 1]), 0, "NOT", "NOT");
    // Reading resumes at the last predicate, with its NOT (GRID-5).
    else if (roll === 5) words.unshift(board.subject(), "IS", ...random.pick([["NOT"], []]));
  },

  fired: (moment) => moment.isStep && moment.before.rules.text.includes("NOT"),
  during: IN_A_STEP,
};
