import { INPUT } from "../../groups.js";
import type { Mechanic } from "../../mechanic.js";

/** Just past the lengths at which an engine may well keep a copy of its state. */
const LENGTHS = [18, 34, 34, 66];

/** A rare state lasts through a long history, which is then taken back, so any copy of the state must hold it (CMD-10). */
export const longHistory: Mechanic = {
  name: "long-history",
  groups: INPUT,
  needs: ["history", "limits", "redefine"],
  share: 0.1,

  move(draft) {
    if (!draft.isFirst("long history")) return;
    const { random, cards, swarm } = draft;
    const linger = (): void => {
      // `define` starts no Sequence, so it leaves the table as it is.
      const line = `define ${JSON.stringify(cards.sketch("spell", []))}`;
      for (let left = random.pick(LENGTHS); left > 0; left--) draft.say(line);
      random.several(2, 3, () => draft.undo());
    };
    swarm.one("unsettle", linger);
  },

  fired: ({ frame, before }) => frame.command === "undo" && frame.hasState && before.command === "define",
  during: ["undo"],
};
