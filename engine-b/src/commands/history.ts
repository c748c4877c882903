import { clearLog } from "../state/log.js";
import { restore, type Snapshot, takeSnapshot } from "../state/snapshot.js";
import type { Command, Refusal } from "./command.js";
import { perform } from "./perform.js";
import { refusalOf } from "./refusals.js";
import { Verb } from "./verbs.js";

/** The position after a command. Moments form a tree, so the saved place shares its history with the present. */
interface Moment {
  readonly before: Moment | undefined;
  /** None at the level's start. */
  readonly command: Command | undefined;
  /** How many commands lead here. */
  readonly length: number;
  snapshot: Snapshot | undefined;
}

/** A snapshot at every command would cost more than most commands; `undo` replays fewer than this many. */
const SNAPSHOT_EVERY = 32;

/** Puts the position of a moment in memory. */
function returnTo(moment: Moment): void {
  const replay: Moment[] = [];
  let from = moment;
  for (; !from.snapshot; from = from.before as Moment) replay.push(from);
  restore(from.snapshot);
  for (let back = replay.length - 1; back >= 0; back--) {
    perform(replay[back].command as Command);
    // Snapshots 0, 1, 2, 4 ... commands back make a run of undos cheap.
    if ((back & (back - 1)) === 0) replay[back].snapshot = takeSnapshot();
  }
}

/** CMD-10 and CMD-11, for the game that is in memory. It starts from the position that is there. */
export class History {
  private now: Moment = { before: undefined, command: undefined, length: 0, snapshot: takeSnapshot() };
  private saved: Moment | undefined = undefined;

  /** Runs a command, or says why it is refused. */
  apply(command: Command): Refusal | undefined {
    if (command.verb >= Verb.Undo) return this.travel(command.verb);
    const refusal = refusalOf(command);
    if (refusal) return refusal;
    perform(command);
    const length = this.now.length + 1;
    const snapshot = length % SNAPSHOT_EVERY === 0 ? takeSnapshot() : undefined;
    this.now = { before: this.now, command, length, snapshot };
    return undefined;
  }

  /** Puts the present position back in memory, after another game has been there. The log is not restored. */
  resume(): void {
    returnTo(this.now);
  }

  private travel(verb: Verb): Refusal | undefined {
    if (verb === Verb.Save) {
      this.now.snapshot ??= takeSnapshot();
      this.saved = this.now;
    } else {
      const target = verb === Verb.Undo ? this.now.before : this.saved;
      if (!target) return verb === Verb.Undo ? "nothing to undo" : "nothing saved";
      this.now = target;
      this.resume();
    }
    clearLog();
    return undefined;
  }
}
