import { clearInterval, nowMs, setImmediate, setInterval } from "../core/timers.js";

const TICK_MS = 25;
/** A tick that comes later than this counts only as this long: the rig was suspended or busy, and read no reply. */
const LONGEST_TICK_MS = 4 * TICK_MS;

/** A timeout that counts only the time in which the rig was running, so that a stop or a sleep is no engine's hang. */
export class Patience {
  #leftMs = 0;
  #onEnd: (() => void) | undefined;
  #ticker: NodeJS.Timeout | undefined;

  /** Takes the place of any earlier wait. */
  wait(ms: number, onEnd: () => void): void {
    // The first tick may come at once, so it does not count.
    this.#leftMs = ms + TICK_MS;
    this.#onEnd = onEnd;
    if (this.#ticker) return;
    let tickedAt = nowMs();
    this.#ticker = setInterval(() => {
      const now = nowMs();
      this.#leftMs -= Math.min(now - tickedAt, LONGEST_TICK_MS);
      tickedAt = now;
      // Timers run before input is polled, and the reply may be waiting.
      if (!this.#onEnd || this.#leftMs <= 0) setImmediate(() => this.#end());
    }, TICK_MS);
  }

  cancel(): void {
    this.#onEnd = undefined;
  }

  #end(): void {
    const onEnd = this.#onEnd;
    if (onEnd && this.#leftMs > 0) return;
    clearInterval(this.#ticker);
    this.#ticker = undefined;
    this.#onEnd = undefined;
    onEnd?.();
  }
}
