/** Early enough to come before most optimising, and late enough that a short run does not load node:v8. */
const TUNE_AFTER_REQUESTS = 8;
let requests = 0;

/**
 * Many small cases warm up all of the engine at once. With V8's usual budget for inlining, the optimiser then takes a
 * third of the CPU time of a run of some thousand cases, and wins little of it back.
 */
export function tuneForManyRequests(): void {
  if (++requests !== TUNE_AFTER_REQUESTS) return;
  process.getBuiltinModule("node:v8").setFlagsFromString("--max-inlined-bytecode-size-cumulative=60");
}
