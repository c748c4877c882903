import { CORE_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

export const conversion: Mechanic = {
  name: "conversion",
  groups: CORE_GRID,
  needs: ["step"],

  prepare(draft) {
    const { board, random } = draft;
    if (draft.on("negation") && random.chance(0.25)) {
      // A whole group converts, and one kind of it is spared (GRID-7).
      const [spared, result] = [board.noun(), board.noun(0.3)];
      board.spellExactly([...random.pick([["ALL"], ["NOT", board.noun()]]), "IS", result]);
      board.spellExactly([spared, "IS", "NOT", result]);
      board.put(spared.toLowerCase());
    }
    const subject = board.noun(0.3);
    board.spell([subject, "IS", random.chance(0.8) ? board.noun() : "TEXT"]);
    board.scatter(() => subject.toLowerCase(), 2);
    // More rules about one kind: itself, its own denial, a second result, or a noun that does nothing.
    random.several(0, 2, () => {
      const about = random.chance(0.6) ? subject : board.subject();
      board.spell([about, "IS", random.pick([subject, about, board.noun(), board.noun(), "TEXT", "MINION", "ALL"])]);
    });
  },

  fired: (moment) => moment.logged("Converted", "Vanished"),
  during: IN_A_STEP,
};
