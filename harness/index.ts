export type { Case, Origin, Reply, Trace } from "./case.js";
export { SCRIPT_PASSES, withoutChunks } from "./findings/script-passes.js";
export type * from "./game.js";
export { Random } from "./random.js";
