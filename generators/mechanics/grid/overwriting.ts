import { bare, kindOf } from "../../frames/rules.js";
import { CORE_GRID } from "../../groups.js";
import type { Mechanic } from "../../mechanic.js";
import { cellsOf, OBJECT_NOUNS, OPERATORS } from "../../model.js";

/** Covers one word of a standing sentence with another of its sort, so that the rules keep their number and their shape. */
export const overwriting: Mechanic = {
  name: "overwriting",
  groups: CORE_GRID,
  needs: ["step"],
  share: 0.8,

  // Only the finished level says where its sentences stand.
  finish(draft) {
    const { random, level } = draft;
    const words = cellsOf(level.grid ?? [])
      .flatMap((row, y) => row.flatMap((stack, x) => stack.map((thing) => ({ word: bare(thing), x, y }))))
      .filter(({ word }) => kindOf(word) === "TEXT" && !OPERATORS.includes(word) && word !== "WIN");
    // Between a pause and its answer it would be refused, and after a save it may be taken back.
    const places = [...draft.script.keys()].filter((i) => !/^\s*(choose|load|undo)/i.test(draft.script[i]));
    if (words.length === 0) return;
    for (const at of random
      .shuffled(places)
      .slice(0, 4)
      .sort((x, y) => y - x)) {
      const { word, x, y } = random.pick(words);
      const alike = words.filter((other) => OBJECT_NOUNS.includes(other.word) === OBJECT_NOUNS.includes(word));
      draft.script.splice(at, 0, `place ${random.pick(alike).word} ${x},${y}`);
      draft.malformed = draft.malformed.map((index) => (index < at ? index : index + 1));
    }
  },

  fired: ({ frame, before }) =>
    frame.command === "place" &&
    frame.hasState &&
    frame.rules !== before.rules &&
    frame.rules.value.length === before.rules.value.length,
  during: ["place"],
};
