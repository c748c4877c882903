export { AssembleError, CardError, CommandError, LevelError } from "./library/errors.js";
export { type Game, newGame } from "./library/game.js";
export type { LogNode, Target, Tile } from "./library/types.js";
