import { INPUT } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";

const REPEATABLE = /^(up|down|left|right|wait|end|power|summon|damage|draw|attack|assemble|define|place)\b/;

/**
 * Plays stretches of the finished script again, and takes long ones back. No move planned for the positions that this
 * gives, and the history grows longer than any other script's.
 */
export const splice: Mechanic = {
  name: "splice",
  groups: INPUT,
  needs: ["history"],
  share: 0.3,

  afterMoves(draft) {
    const { random, script, malformed } = draft;
    // Each frame of such a grid is as long as a usual case.
    if (draft.on("thing-limit")) return;
    const lines = script.filter((line, i) => REPEATABLE.test(line) && !malformed.includes(i));
    draft.save();
    random.several(2, 5, () => {
      const from = random.int(0, lines.length);
      for (const line of lines.slice(from, from + random.int(2, 8))) draft.aside(line);
      if (random.chance(0.4)) random.several(1, random.pick([2, 6, 18]), () => draft.aside("undo"));
    });
    draft.load();
  },

  fired: ({ frame, before }) => frame.hasState && frame.line !== "" && frame.line === before.line,
  during: [...ANY_SEQUENCE, "undo", "save", "load", "place", "define", "assemble"],
};
