import { kindIs } from "../../frames/rules.js";
import { BRIDGE } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";

const KINDS = ["DEATHRATTLE", "BATTLECRY"];

export const double: Mechanic = {
  name: "double",
  groups: BRIDGE,
  needs: ["step", "deathrattle"],
  words: ["DOUBLE", ...KINDS],

  prepare(draft) {
    const { board, random } = draft;
    for (const kind of random.pick([[KINDS[0]], [KINDS[0]], [KINDS[1]], KINDS])) {
      board.spell([kind, "IS", "DOUBLE"]);
      draft.choices.doubled.add(kind.toLowerCase());
    }
  },

  fired: (moment) =>
    moment.before.rules.text.includes("DOUBLE") &&
    KINDS.some(
      (kind) => moment.triggered(RegExp(` ${kind}$`, "i")) && kindIs(moment.before.rules.value, kind, "DOUBLE"),
    ),
  during: ANY_SEQUENCE,
};
