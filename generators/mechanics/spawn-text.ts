import { BRIDGE } from "../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../mechanic.js";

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

  fired: (moment) => moment.logged("Spawned"),
  during: ANY_SEQUENCE,
  english: { effects: { spawnText: (e: { word: string }) => `Put the word ${e.word} on this tile` } },
};
