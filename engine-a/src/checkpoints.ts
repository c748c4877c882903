// Copies of what a few histories gave, so that a replay (CMD-10) need not start from the level.
import { copyState } from "./copy.js";
import type { History, Link } from "./history.js";
import type { State } from "./state.js";

const MAX_CHECKPOINTS = 20;
/** The commands from one checkpoint to the next. A copy costs less than a typical command. */
const SPACING = 4;

export class Checkpoints {
  /** The one that was used longest ago comes first, and is the first to be forgotten. */
  private readonly states = new Map<Link, State>();
  /** The commands that have run since the last checkpoint, or since the start of the last replay. */
  private sinceLast = 0;
  private isClosed = false;

  /** No more are made. A later replay is still right, but may be long. */
  close(): void {
    this.isClosed = true;
  }

  /** Gives a copy of the latest checkpoint on the way to a history, if there is one, and the commands after it. */
  startReplay(history: History): { start: State | undefined; rest: Link[] } {
    this.sinceLast = 0;
    const rest: Link[] = [];
    for (let link = history; link; link = link.earlier) {
      const state = this.states.get(link);
      if (state) {
        this.states.delete(link);
        this.states.set(link, state);
        return { start: copyState(state), rest: rest.reverse() };
      }
      rest.push(link);
    }
    return { start: undefined, rest: rest.reverse() };
  }

  /** Is shown the state after each command, with the number that a replay has still to run, and keeps a few. */
  consider(history: Link, state: State, left: number): void {
    if (this.isClosed) return;
    this.sinceLast += 1;
    const wouldBeForgotten = left >= SPACING * MAX_CHECKPOINTS;
    // A paused state holds a running Task, which cannot be copied.
    if (this.sinceLast < SPACING || wouldBeForgotten || state.paused) return;
    this.sinceLast = 0;
    this.states.set(history, copyState(state));
    const [stalest] = this.states.keys();
    if (this.states.size > MAX_CHECKPOINTS) this.states.delete(stalest);
  }
}
