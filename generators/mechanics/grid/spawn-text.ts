import { BRIDGE } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { effect } from "../../model.js";

export const spawnText: Mechanic = {
  name: "spawn-text",
  groups: BRIDGE,
  needs: ["bodies", "deathrattle"],
  share: 1.2,

  effect: ({ board, random }) => ({ type: "spawnText", word: random.chance(0.7) ? board.property() : board.word() }),

  // A sentence that lacks its last word, with a minion standing there.
  move({ board, random, table, cards, text }) {
    const tiles = board.line(3, random.pick(["right", "down"] as const));
    const [subject, last] = random.pick([
      [board.subject(), board.property()],
      ["DEATHRATTLE", "DOUBLE"],
    ]);
    board.put(subject, tiles[0]);
    board.put("IS", tiles[1]);
    const company = table.some(2);
    const effects = [{ type: "spawnText", word: last }, ...text.effects({ trigger: "deathrattle", depth: 0 })];
    table.kill([
      table.summon(cards.make("minion", text.block("deathrattle", effects)), undefined, { at: tiles.at(-1) }),
      ...company,
    ]);
  },

  // The oldest YOU thing stands in a sentence, so the word that a spell puts there may change who is YOU (BODY-2).
  prepare(draft) {
    const { board, random, cards, table, text } = draft;
    if (random.chance(0.5)) return;
    const you = board.objectThatIs("YOU");
    const other = board.object();
    const [words, last] = random.pick([
      [[you.toUpperCase(), "IS", "NOT"], "YOU"],
      [[other.toUpperCase(), "IS"], "YOU"],
    ] as const);
    board.putFirst(
      random.chance(0.5) ? [[other], ...words.map((word) => [word]), [you]] : [...words.map((word) => [word]), [you]],
    );
    const spawns = [last, board.property()].map((word) => ({ type: "spawnText", word }));
    const spell = cards.make("spell", [...spawns, ...text.effects({ depth: 0 })].map(effect));
    draft.opening.push(() => table.play(spell));
  },

  fired: (moment) => moment.logged("Spawned"),
  during: ANY_SEQUENCE,
  english: { effects: { spawnText: (e: { word: string }) => `Put the word ${e.word} on this tile` } },
};
