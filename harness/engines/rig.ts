import type { Answer } from "../core/case.js";
import type { BuiltEngine, LoadedGame } from "../core/game.js";
import type { EngineRecord } from "../core/result.js";
import type { Launch } from "./child.js";
import type { Limits } from "./engine.js";
import type { PlainProgram } from "./plain-program.js";
import { SETUP_SLOT } from "./runners.js";

/** How to start an engine. It is plain data, so that it can go to another thread. */
export interface EngineSpec extends Omit<Launch, "onStderr"> {
  record: EngineRecord;
  /** The files of its fingerprint. */
  files: string[];
  /** The command of a built engine without its subcommand. */
  program?: string;
  /** For a built engine: as the game gives it, and the copy that runs, which has the planted bugs. */
  built?: BuiltEngine;
  running?: BuiltEngine;
  /** For a function engine that runs in the rig's own thread: its key in the game's `engines`. */
  inline?: string;
  /** For a function engine in a process of its own: the game's file, as Node loads it. */
  hosted?: string;
  /** For a plain program. Its `command` then only tells it from other engines. */
  plain?: PlainProgram;
  /** Whether it can be asked to pick legal moves. */
  listsMoves?: boolean;
  /** For an engine that runs in a copy of its repository: what stands there in front of each path of the checkout. */
  root?: string;
  /** It may wait for a debugger, so it has no timeout. */
  isUntimed?: boolean;
  /** A folder inside its git repository, if it has one. */
  home?: string;
}

/** A game and the engines under test. */
export interface Rig {
  game: LoadedGame;
  engines: EngineSpec[];
  limits: Limits;
  /** Stands between the rig and engine b; for the canary. */
  tamper?(answer: Answer): Answer;
  /** Hears all that the engine of this name writes to standard error. */
  onStderr?(engine: string, bytes: Uint8Array): void;
}

export function startsForEachCase({ command, plain }: EngineSpec): boolean {
  return plain !== undefined || command.includes(SETUP_SLOT);
}

export function namesOf({ engines }: Pick<Rig, "engines">): string[] {
  return engines.map(({ record }) => record.name);
}
