import type { Case, GeneratorChoice } from "./case.js";
import type { StoredFailure } from "./failure.js";
import type { Game, GenerateOptions } from "./game.js";
import type { EngineChoice, Finding, Plan } from "./result.js";
import type { Search } from "./search.js";
import type { Seeds, Shard } from "./seeds.js";

/** The options of the library's calls. Each is the flag of the same name, with the same default. */

/** Milliseconds, or text such as "10s" or "1h30m". */
export type Duration = number | string;

export const DEFAULTS = {
  seeds: 5000,
  out: "diffrig-out",
  known: "known-divergences.json",
  regressions: "tests/regressions",
  size: "medium",
  /** A prime, so that every shard has its share. */
  relations: 19,
  timeout: 10_000,
  maxReply: 64,
  maxMemory: 256,
} as const;

export interface GameOptions {
  /** The path of a module, or a game itself. A game that is given as an object runs in the caller's thread. */
  // biome-ignore lint/suspicious/noExplicitAny: a game of any steps and setup will do.
  game?: string | Game<any, any>;
}

/** The built-in game's own options stand beside the rig's. */
export interface GeneratorOptions extends GeneratorChoice, Omit<GenerateOptions, "mechanics" | "size"> {}

export type LimitOptions = Pick<EngineOptions, "timeout" | "maxReply" | "maxMemory">;

export interface EngineOptions extends GameOptions, Omit<EngineChoice, "game" | "timeout"> {
  timeout?: Duration;
}

export type ProgressEvent =
  | { type: "started"; plan: Plan }
  /** Seeds have a verdict. `findings` counts all so far. */
  | { type: "compared"; compared: number; findings: number }
  /** A guided run has gone a step further. */
  | { type: "searched"; search: Search }
  /** A case has failed. It has not been confirmed or shrunk yet. */
  | { type: "found"; name: string; seed: number | null; failure: StoredFailure }
  | { type: "examined"; finding: Finding; failure: StoredFailure }
  /** Shrinking has reached a smaller case. */
  | { type: "smaller"; failure: StoredFailure }
  /** In `replay`, an engine has written to standard error. */
  | { type: "stderr"; engine: string; bytes: Uint8Array }
  /** `merge` has taken a shard in, `bisect` has judged a commit, or an engine is being built. */
  | { type: "step"; text: string };

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?(event: ProgressEvent): void;
}

export interface ReportOptions {
  /** `false` writes no folder. */
  out?: string | false;
  baseline?: string;
}

export interface RunOptions extends EngineOptions, GeneratorOptions, ReportOptions, CallOptions {
  /** A count from seed 1, a list of seeds, a range, or text such as "10k" or "3,17,40..50". */
  seeds?: number | string | readonly number[] | Seeds;
  minSeeds?: number;
  nightly?: string | boolean;
  time?: Duration;
  jobs?: number;
  shard?: string | Shard;
  keepGoing?: boolean;
  examineAll?: boolean;
  resume?: boolean;
  canary?: boolean;
  known?: string;
  /** A git ref. A finding that is old at that commit does not fail the run. */
  since?: string;
  regressions?: string;
  guided?: boolean;
  /** A folder. It implies `guided`. */
  corpus?: string;
  relations?: number;
  /** A limit on the clock for one finding. Without it, shrinking is bounded by counted work. */
  shrinkTime?: Duration;
  suspects?: boolean;
}

export interface CaseOptions extends EngineOptions, GeneratorOptions, CallOptions {
  /** A seed, the path of a case file, or a case. */
  case: number | string | Partial<Case<unknown>>;
}

export interface ReplayOptions extends CaseOptions {
  /** 0 or false leaves the relations out. */
  relations?: number | boolean;
  /** The letter or name of the engine that waits for a debugger, or true for that of `engine`. */
  inspect?: string | boolean;
}

export interface ShrinkOptions extends CaseOptions {
  shrinkTime?: Duration;
  out?: string | false;
  suspects?: boolean;
}

export interface BisectOptions extends CaseOptions {
  good: string;
  /** Default: HEAD. */
  bad?: string;
}

export interface MergeOptions extends GameOptions, CallOptions, Pick<EngineOptions, "a" | "b" | "c"> {
  /** The shards' folders. */
  shards: string[];
  out?: string;
  baseline?: string;
  /** A folder, which gets the cases that the shards kept. */
  corpus?: string;
  /** Refuse shards that are not of this date's seeds. */
  nightly?: string | boolean;
  minSeeds?: number;
}
