import type { LoadedGame } from "../core/game.js";
import { Lineup } from "./lineup.js";
import type { Rig } from "./rig.js";
import { orAbort, scoped } from "./stopping.js";

type Use<T> = (lineup: Lineup) => Promise<T>;

/** Lends sets of engine processes. Starting them would be most of a shrink's work, so those that did not fail are used again. */
export class Pool {
  /** When the signal aborts, each lineup that is lent is closed, and its use rejects. */
  constructor(
    readonly rig: Rig,
    readonly signal: AbortSignal,
    private readonly idle: Lineup[] = [],
  ) {}

  /** A pool with the same idle processes, for work that has its own signal or compares frames in its own way. */
  sharing(signal: AbortSignal, game: LoadedGame = this.rig.game): Pool {
    return new Pool({ ...this.rig, game }, signal, this.idle);
  }

  /** Processes that have run no case. They end with this use. */
  fresh<T>(use: Use<T>): Promise<T> {
    return this.#lend(undefined, use, () => false);
  }

  /** Processes that may have run other cases. They are lent again if `use` leaves them sound. */
  warm<T>(use: Use<T>, isSound: (result: T) => boolean = () => true): Promise<T> {
    return this.#lend(this.idle.pop(), use, isSound);
  }

  closeIdle(): void {
    for (const lineup of this.idle.splice(0)) lineup.close();
  }

  async #lend<T>(idle: Lineup | undefined, use: Use<T>, keep: (result: T) => boolean): Promise<T> {
    let lineup = idle;
    try {
      this.signal.throwIfAborted();
      lineup ??= new Lineup(this.rig);
      const result = await orAbort(this.signal, use(lineup));
      if (keep(result) && !this.signal.aborted) {
        this.idle.push(lineup);
        lineup = undefined;
      }
      return result;
    } finally {
      lineup?.close();
    }
  }
}

/** Every process of the pool has been killed when this settles. */
export function withPool<T>(rig: Rig, signal: AbortSignal | undefined, use: (pool: Pool) => Promise<T>): Promise<T> {
  return scoped(signal, (own) => {
    const pool = new Pool(rig, own);
    return use(pool).finally(() => pool.closeIdle());
  });
}
