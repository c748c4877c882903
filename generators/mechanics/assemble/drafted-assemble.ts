import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";

export const draftedAssemble: Mechanic = {
  name: "drafted-assemble",
  groups: WIDENED_CARDS,
  needs: ["assemble"],
  share: 0.6,

  prepare({ level }) {
    level.assemble = "drafted";
  },

  fired: (moment) => moment.logged("Drafted"),
  during: ANY_SEQUENCE,
};
