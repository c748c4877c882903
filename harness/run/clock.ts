import { nowMs } from "../core/timers.js";

/** When the time is up, findings are examined for this much longer: those under way, and all while the run may be green. */
export const GRACE_MS = 60_000;

/** A run's time, from the moment at which this is made. */
export class Clock {
  readonly #startedAt = nowMs();

  constructor(
    private readonly limitMs = Number.POSITIVE_INFINITY,
    /** What a resumed run had taken already. */
    private readonly secondsBefore = 0,
  ) {}

  get leftMs(): number {
    return this.#startedAt + this.limitMs - nowMs();
  }

  get seconds(): number {
    return Math.round(this.secondsBefore * 100 + (nowMs() - this.#startedAt) / 10) / 100;
  }

  mayGoOn(needed: boolean): boolean {
    return this.leftMs + (needed ? GRACE_MS : 0) > 0;
  }
}
