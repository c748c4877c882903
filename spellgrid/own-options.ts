/** SpellGrid's own option for its generator, `cards`. The harness carries it in `own`, without knowing it. */
import type { GeneratorOptions } from "../harness/core/options.js";

declare module "../harness/core/game.js" {
  interface GenerateOptions {
    /** A folder of the user's own cards to draw on too. */
    cards?: string;
  }
}

export function withOwn<T extends GeneratorOptions>(options: T): T {
  return options.cards === undefined ? options : { ...options, own: { cards: options.cards } };
}
