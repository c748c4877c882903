/** What passes between a run and the thread of one of its jobs. */
import type { AnyCase } from "../core/case.js";
import type { ErrorCode } from "../core/errors.js";
import type { GameModule } from "../engines/game-module.js";
import type { InputOf, JobSetup, Task } from "./job.js";

export interface ThreadData {
  module: GameModule;
  /** Read as numbers at the indexes of `PULSE`. */
  pulse: SharedArrayBuffer;
}

/** `beat` rises while the thread is alive. `hook` and `seed` are of its last call into the game, and `open` counts those under way. */
export const PULSE = { beat: 0, hook: 1, seed: 2, open: 3, length: 4 };

export type ToThread =
  | { type: "setup"; setup: JobSetup }
  | { type: "task"; id: number; task: Task; input: InputOf<Task> }
  | { type: "cancel"; id: number };

export type FromThread =
  | { type: "done"; id: number; output: unknown }
  | { type: "failed"; id: number; code?: ErrorCode; message: string; stack?: string }
  | { type: "smaller"; id: number; best: AnyCase }
  /** Gives the next number in `PULSE.hook` to this hook. */
  | { type: "hook"; name: string };
