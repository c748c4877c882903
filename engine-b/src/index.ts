export type { Target, Tile } from "./library/arguments.js";
export { AssembleError, CardError, CommandError, LevelError } from "./library/errors.js";
export { type Game, type LogNode, newGame } from "./library/game.js";
