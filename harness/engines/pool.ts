import { Pair, type Rig } from "./pair.js";

/** Processes for a run with many findings, where starting them and warming them up would be most of the work. */
export class Pool {
  #warm: Pair | undefined;
  #spare: Pair | undefined;

  constructor(private readonly rig: Rig) {}

  /** Shared, and never closed by its users. */
  get warm(): Pair {
    this.#warm ??= new Pair(this.rig);
    return this.#warm;
  }

  /** Has run no case. The next one starts while this one works. */
  fresh(): Pair {
    const taken = this.#spare ?? new Pair(this.rig);
    this.#spare = new Pair(this.rig);
    return taken;
  }

  close(): void {
    this.#warm?.close();
    this.#spare?.close();
  }
}
