// The library (docs/spec/library.md).
import { levelFromValue, stockCards } from "./files.js";
import { Game } from "./game.js";

export type { Game, LogNode, Target, Tile } from "./game.js";
export { AssembleError, CardError, CommandError, LevelError } from "./public-errors.js";

/** Throws `LevelError` for an invalid level, and `CardError` for an invalid card folder. */
export function newGame(level: unknown = {}, options: { cardsDir?: string } = {}): Game {
  return new Game(levelFromValue(level, stockCards(options.cardsDir)));
}
