// The settings of V8 that `batch` changes. They cannot change a result, and Node 20, 22 and 24 know them all.

/** Below this many requests, loading `node:v8` costs more than the settings save. */
export const REQUESTS_BEFORE_TUNING = 3;

const FLAGS = [
  // The rules are many small functions, and no few of them take most of the time. By default V8 compiles each again
  // inside every caller, and the first round of every loop apart, which takes more time than it saves.
  "--max-inlined-bytecode-size-cumulative=100",
  "--no-turbo-loop-peeling",
  // Little outlives a request, so helper threads cost the collector more to start than they save.
  "--no-parallel-scavenge",
];

export function tuneV8(): void {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  for (const flag of FLAGS) setFlagsFromString(flag);
}
