import type { ErrorCode } from "../core/errors.js";
import type { GameModule } from "../engines/game-module.js";
import type { Rig } from "../engines/rig.js";
import type { SweepPlan } from "./sweeper.js";

/** What passes between a run and the thread of one of its jobs. */

export interface ThreadData {
  module: GameModule;
  /** Read as numbers at the indexes of `PULSE`. */
  pulse: SharedArrayBuffer;
}

/** `beat` rises for as long as the thread is alive. `hook` and `seed` are those of its last call into the game. */
export const PULSE = { beat: 0, hook: 1, seed: 2, length: 3 };

export interface Setup extends Pick<Rig, "engines" | "limits"> {
  plan: SweepPlan;
  shrinkMs: number;
}

export type ToThread = { setup: Setup } | { id: number; method: string; args: unknown[] };

export type FromThread =
  | { id: number; value?: unknown; error?: { code?: ErrorCode; message: string; stack?: string } }
  /** Gives the next number to a hook. */
  | { hook: string };
