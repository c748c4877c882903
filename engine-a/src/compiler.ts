// The one setting of V8 that `batch` changes. It cannot change a result.

/** Below this many requests, loading `node:v8` costs more than the setting saves. */
export const REQUESTS_BEFORE_TUNING = 3;

/**
 * The rules are many small functions, and no few of them take most of the time. By default V8 compiles each again
 * inside every caller, which takes more time than it saves in thousands of cases.
 */
export async function limitInlining(): Promise<void> {
  const { setFlagsFromString } = await import("node:v8");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
}
