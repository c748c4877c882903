import { Lineup } from "./lineup.js";
import type { Rig } from "./rig.js";

/** Lends lineups, and closes them all at the end. Starting processes and warming them up would be most of a shrink's work. */
export class Pool {
  readonly #lent = new Set<Lineup>();
  readonly #warm: Lineup[] = [];
  #closed = false;

  constructor(readonly rig: Rig) {}

  /** Processes that have run no case. They end with this use. */
  async fresh<T>(use: (lineup: Lineup) => Promise<T>): Promise<T> {
    const lineup = await this.#lend();
    try {
      return await use(lineup);
    } finally {
      this.#drop(lineup);
    }
  }

  /** Processes that may have run other cases. They are lent again if `use` leaves them sound. */
  async warm<T>(use: (lineup: Lineup) => Promise<T>, isSound: (result: T) => boolean = () => true): Promise<T> {
    const lineup = this.#warm.pop() ?? (await this.#lend());
    const result = await use(lineup);
    if (isSound(result)) this.#warm.push(lineup);
    else this.#drop(lineup);
    return result;
  }

  /** Whoever is still using the pool then waits for ever, as on a closed engine. */
  close(): void {
    this.#closed = true;
    for (const lineup of this.#lent) lineup.close();
  }

  async #lend(): Promise<Lineup> {
    if (this.#closed) return new Promise(() => {});
    const lineup = new Lineup(this.rig);
    this.#lent.add(lineup);
    return lineup;
  }

  #drop(lineup: Lineup): void {
    lineup.close();
    this.#lent.delete(lineup);
  }
}

export async function withPool<T>(rig: Rig, use: (pool: Pool) => Promise<T>): Promise<T> {
  const pool = new Pool(rig);
  try {
    return await use(pool);
  } finally {
    pool.close();
  }
}
