import { ORIGINAL_GRID } from "../../groups.js";
import { IN_A_STEP, type Mechanic } from "../../mechanic.js";
import { DIRECTIONS } from "../../model.js";

/** The original game's movement, under which every other grid mechanic then runs. */
export const originalRules: Mechanic = {
  name: "original-rules",
  groups: ORIGINAL_GRID,
  needs: ["you"],
  isMode: true,

  template({ level }) {
    level.gridRules = "original";
    return false;
  },

  fired: (moment) => moment.isStep && moment.level.gridRules === "original",
  during: IN_A_STEP,
};

/** WEAK things, keys and doors in the way of things that move (ORIG-1 to ORIG-5). */
export const collisions: Mechanic = {
  name: "collisions",
  groups: ORIGINAL_GRID,
  needs: ["original-rules", "weak", "open-shut", "move"],
  share: 1.3,

  prepare({ board, random }) {
    for (const property of random.shuffled(["WEAK", "WEAK", "OPEN", "SHUT"]).slice(0, 3))
      board.spellExactly([
        board.objectThatIs(property).toUpperCase(),
        "IS",
        random.pick(["PUSH", "PUSH", "YOU", "MOVE", "STOP"]),
      ]);
  },

  stage({ board, random }, direction) {
    const role = (): string => board.objectThatIs(random.pick(["WEAK", "WEAK", "OPEN", "SHUT", "STOP", "PUSH"]));
    const facing = random.pick(DIRECTIONS);
    const ahead = random.several(1, 3, () => random.several(1, 2, role));
    if (random.chance(0.5)) board.putInLine([[board.objectThatIs("YOU")], ...ahead], direction);
    else board.putInLine([[`${board.objectThatIs("MOVE")}:${facing}`], ...ahead], facing);
  },

  fired: (moment) => moment.level.gridRules === "original" && moment.logged("Broke", "Unlocked"),
  during: IN_A_STEP,
};

/** The stacks of a run whose readings number just under 256, exactly that, or just over it (ORIG-6). */
const STACKS = [
  [3, 3, 3, 3, 3],
  [4, 4, 4, 4],
  [4, 4, 4, 2, 2],
  [3, 3, 4, 4, 2],
];

export const readings: Mechanic = {
  name: "readings",
  groups: ORIGINAL_GRID,
  needs: ["original-rules", "word-stacks", "conjunction"],
  share: 0.25,

  prepare({ board, random }) {
    const stack = (size: number, at: number): string => {
      const words = new Set([at % 2 === 1 ? "IS" : board.noun()]);
      for (let tries = 0; words.size < size && tries < 40; tries++) words.add(board.word());
      return random.shuffled([...words, ...(random.chance(0.2) ? [...words].slice(0, 1) : [])]).join("+");
    };
    board.spellExactly(random.shuffled(random.pick(STACKS)).map(stack));
  },

  fired: (moment) =>
    moment.isStep && moment.level.gridRules === "original" && /[A-Z]\+[A-Z]+\+[A-Z]/.test(moment.before.grid.text),
  during: IN_A_STEP,
};
