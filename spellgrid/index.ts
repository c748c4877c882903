// The library. Each call loads its code when it is first used, so that a game's module, which imports this, loads quickly.
import type {
  BisectOptions,
  GameOptions,
  MergeOptions,
  ReplayOptions,
  RunOptions,
  ShrinkOptions,
} from "../harness/core/options.js";
import type { Bisected, Replayed, Result, Shrunken } from "../harness/core/result.js";
import { withOwn } from "./own-options.js";

export type { Answer, Case, GeneratorChoice, Origin, Reply, Size, Trace } from "../harness/core/case.js";
export { type ErrorCode, RigError } from "../harness/core/errors.js";
export type { Cause, StoredFailure as Failure, Verdict } from "../harness/core/failure.js";
export type * from "../harness/core/game.js";
export { defineGame } from "../harness/core/game.js";
export type * from "../harness/core/options.js";
export { Random } from "../harness/core/random.js";
export type * from "../harness/core/result.js";
export { SCRIPT_PASSES, withoutChunks } from "../harness/core/script-passes.js";
export { serve } from "../harness/engines/serve.js";
export type {} from "./own-options.js";

/** Compares the engines on generated cases. An aborted run still resolves, with what it has found. */
export async function run(options: RunOptions = {}): Promise<Result> {
  return (await (await import("../harness/run/run.js")).runGame(withOwn(options))).result;
}

export async function replay(options: ReplayOptions): Promise<Replayed> {
  const { game: _, ...replayed } = await (await import("../harness/run/one-case.js")).replayCase(withOwn(options));
  return replayed;
}

export async function shrink(options: ShrinkOptions): Promise<Shrunken> {
  const { game: _, ...shrunken } = await (await import("../harness/run/one-case.js")).shrinkCase(withOwn(options));
  return shrunken;
}

export async function merge(options: MergeOptions): Promise<Result> {
  return (await (await import("../harness/run/merge.js")).mergeShards(options)).result;
}

export async function bisect(options: BisectOptions): Promise<Bisected> {
  return (await import("../harness/run/bisect.js")).bisectCase(withOwn(options));
}

/** For a test: rejects with the shrunk case and its diff unless the run is green. By default it takes 100 seeds and writes no folder. */
export async function assertAgree(
  game: NonNullable<GameOptions["game"]>,
  options: Omit<RunOptions, "game"> = {},
): Promise<Result> {
  return (await import("../harness/run/assert-agree.js")).assertGreen(withOwn({ ...options, game }));
}
