import type { Change } from "../../frames/changes.js";
import { WIDENED_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

/** While it is on, the board gives things a facing as it puts them. A facing shows only on a kind that is MOVE. */
export const facing: Mechanic = {
  name: "facing",
  groups: WIDENED_GRID,
  needs: ["step"],

  // Makes a kind MOVE, which shows the facings that its things have had all along.
  finale({ board, random }) {
    const words = [random.pick([board.subject(), "ALL", "ALL", "TEXT"]), "IS", "MOVE"];
    for (const [i, tile] of board.line(3, "right").entries()) board.put(words[i], tile);
  },

  fired: (moment) => moment.isStep && facings(moment.changes, "was") !== facings(moment.changes, "is"),
  during: IN_A_STEP,
};

function facings(changes: readonly Change[], when: keyof Change): string {
  const tiles = changes.map((change) => change[when]).join(" ");
  return (tiles.match(/:\w+/g) ?? []).sort().join();
}
