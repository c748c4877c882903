import { CORE_GRID } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";

export const rewriting: Mechanic = {
  name: "rewriting",
  groups: CORE_GRID,
  needs: ["you"],
  share: 1.3,

  prepare({ board, random }) {
    if (random.chance(0.4)) board.scatter(() => board.word(), 5);
  },

  // A sentence across the step, one push from forming or breaking; or one whose word is about to be destroyed or covered.
  stage(draft, direction) {
    const { board, random } = draft;
    const tiles = board.line(3, direction === "up" || direction === "down" ? "right" : "down");
    const words = [board.subject(), "IS", board.property()];
    const odd = random.int(0, tiles.length - 1);
    const [behind, further] = [1, 2].map((steps) => board.beside(tiles[odd], direction, -steps));
    const forms = behind && further && random.chance(0.6);
    for (const [i, tile] of tiles.entries()) board.put(words[i], forms && i === odd ? behind : tile);
    if (draft.on("sink") && random.chance(0.3)) board.put(board.objectThatIs("SINK"), tiles[odd]);
    else if (behind && random.chance(0.85)) board.put(board.objectThatIs("YOU"), forms ? further : behind);
    else board.put(board.word(), tiles[odd]);
  },

  fired: ({ frame, before }) => frame.hasState && frame.rules !== before.rules,
  during: [...ANY_SEQUENCE, "place", "undo", "load"],
};
