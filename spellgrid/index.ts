export type { Case, Origin, Reply, Trace } from "../harness/core/case.js";
export type * from "../harness/core/game.js";
export { Random } from "../harness/core/random.js";
export { SCRIPT_PASSES, withoutChunks } from "../harness/core/script-passes.js";
