import type { Draft } from "../../draft/draft.js";
import { GRID_WORDS } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";

const nots = ({ random }: Draft): string[] => random.pick([[], [], [], ["NOT"], ["NOT"], ["NOT", "NOT"]]);

export const on: Mechanic = {
  name: "on",
  groups: GRID_WORDS,
  needs: ["conjunction", "negation"],
  words: ["ON"],
  share: 0.8,

  prepare(draft) {
    const { board, random } = draft;
    random.several(1, 2, () =>
      board.spellExactly([board.subject(), ...onSome(draft), "IS", ...nots(draft), board.property()]),
    );
  },

  sentence(draft, words) {
    const verb = words.findLastIndex((word) => word === "IS" || word === "HAS");
    if (verb > 0 && draft.random.chance(0.2)) words.splice(verb, 0, ...onSome(draft));
  },

  stage: ({ board, random }) => board.putHazard(random.several(2, 3, () => board.object())),

  fired: (moment) =>
    moment.isStep && moment.before.rules.text.includes(" ON ") && moment.before.grid !== moment.frame.grid,
  during: IN_A_STEP,
};

function onSome(draft: Draft): string[] {
  const { board, random } = draft;
  const subjects = random.several(1, 2, () => ["AND", ...(random.chance(0.15) ? ["NOT"] : []), board.subject()]);
  return [...nots(draft), "ON", ...subjects.flat().slice(1)];
}

export const lonely: Mechanic = {
  name: "lonely",
  groups: GRID_WORDS,
  needs: ["negation"],
  words: ["LONELY"],
  share: 0.7,

  prepare: (draft) =>
    draft.board.spellExactly([
      ...nots(draft),
      "LONELY",
      draft.board.subject(),
      "IS",
      ...nots(draft),
      draft.board.property(),
    ]),

  sentence(draft, words) {
    if (draft.random.chance(0.2)) words.unshift(...nots(draft), "LONELY");
  },

  fired: (moment) =>
    moment.isStep && moment.before.rules.text.includes("LONELY") && moment.before.grid !== moment.frame.grid,
  during: IN_A_STEP,
};
