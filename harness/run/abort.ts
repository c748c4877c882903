/** Settles as the work does, or with `onAbort`'s result as soon as the signal aborts. The work is then left to its owner to end. */
export async function untilAborted<T>(
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
  onAbort: () => T,
): Promise<T> {
  if (signal?.aborted) return onAbort();
  const stop = new AbortController();
  const aborted = new Promise((resolve) => signal?.addEventListener("abort", resolve, { signal: stop.signal })).then(
    onAbort,
  );
  try {
    return await Promise.race([work(), aborted]);
  } finally {
    stop.abort();
  }
}

/** Rejects with the signal's reason as soon as it aborts. */
export function abortable<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  return untilAborted(signal, work, () => {
    throw signal?.reason;
  });
}
