import type { BuiltIn } from "../harness/core/built-in.js";

declare module "../harness/core/game.js" {
  interface GenerateOptions {
    /** A folder of the user's own cards to draw on too. */
    cards?: string;
  }
}

/** What the harness must know of SpellGrid before the game itself is loaded. */
export const BUILT_IN: BuiltIn = {
  name: "spellgrid",
  flags: { cards: ["--cards <dir>", "draw on the cards in this folder too"] },
};
