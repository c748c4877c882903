import { CORE_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

/** Sentences with two words on a tile, of which the younger is read (GRID-4), or both (ORIG-6). */
export const wordStacks: Mechanic = {
  name: "word-stacks",
  groups: CORE_GRID,
  needs: ["step"],
  share: 0.7,

  sentence({ board, random }, words) {
    if (!random.chance(0.3)) return;
    const at = random.int(0, words.length - 1);
    const other = random.pick([words[at], at === 0 ? board.subject() : board.property(), board.word()]);
    words[at] = random.chance(0.7) ? `${other}+${words[at]}` : `${words[at]}+${other}`;
  },

  fired: (moment) => moment.isStep && /[A-Z]\+[A-Z]/.test(moment.before.grid.text),
  during: IN_A_STEP,
};
