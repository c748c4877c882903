import { GRID_WORDS } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";
import { DIRECTIONS, LIMITS } from "../../model.js";

export const shift: Mechanic = {
  name: "shift",
  groups: GRID_WORDS,
  needs: ["facing"],
  words: ["SHIFT"],
  share: 0.8,

  prepare(draft) {
    const { board, random } = draft;
    const belt = board.objectThatIs("SHIFT");
    board.scatter(() => belt, 4);
    // A rule that is spelled twice, or said in two ways, gives more rounds (GRID-11).
    if (random.chance(0.3)) board.spell([belt.toUpperCase(), "IS", "SHIFT", ...random.pick([[], ["AND", "SHIFT"]])]);
    if (!draft.on("wide-grid")) return;
    // Only a long grid has room for the most rounds, which it has up or to the left.
    for (const facing of ["up", "left"]) {
      const tile = board.tile();
      random.several(LIMITS.rounds - 1, LIMITS.rounds + 1, () => board.put(`${belt}:${facing}`, tile));
      board.put(board.object(), tile);
    }
  },

  // A rider on one belt or two, with something ahead of it.
  stage({ board, random }) {
    const facing = random.pick(DIRECTIONS);
    const belts = random.several(
      1,
      2,
      (i) => `${board.objectThatIs("SHIFT")}:${i === 0 ? facing : random.pick(DIRECTIONS)}`,
    );
    board.putInLine(
      [random.shuffled([...belts, board.anyRole()]), ...random.several(0, 1, () => [board.anyRole()])],
      facing,
    );
  },

  fired: (moment) => moment.before.rules.text.includes("IS SHIFT") && moment.moved([], ["YOU", "MOVE", "FALL"]),
  during: IN_A_STEP,
};
