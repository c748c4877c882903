/** The real timers and clock. A test may mock them after it has imported the library, and the rig's own waits would never end. */
export const { setTimeout, clearTimeout, setInterval, clearInterval, setImmediate } = globalThis;
export const nowMs: () => number = performance.now.bind(performance);

export function nextTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
