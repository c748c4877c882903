// The library. The rig is loaded by the first call, so that a game's module, which imports this, loads quickly.

import type {
  BisectOptions,
  GameOptions,
  MergeOptions,
  ReplayOptions,
  RunOptions,
  ShrinkOptions,
} from "../harness/core/options.js";
import type { Bisected, Replayed, Result, Shrunken } from "../harness/core/result.js";
import { ASSERT_AGREE, BISECT, checkCall, type Kinds, MERGE, REPLAY, RUN, SHRINK } from "./call-check.js";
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
export type { CorpusCounts, EngineReach, Search, SourceFunction } from "../harness/core/search.js";
export { serve } from "../harness/engines/serve.js";
export type {} from "./own-options.js";

type Calls = typeof import("./calls.js");

/** Checks a call's options, and runs it so that it leaves no process behind. */
async function calling<O extends object, R>(
  options: O,
  kinds: Kinds<O>,
  call: (options: O, rig: Calls) => Promise<R>,
): Promise<R> {
  checkCall(options, kinds);
  const rig = await import("./calls.js");
  return rig.leavingNothing(() => call(withOwn(options), rig));
}

/** Compares the engines on generated cases. An aborted run still resolves, with what it has found. */
export function run(options: RunOptions = {}): Promise<Result> {
  return calling(options, RUN, async (own, rig) => (await rig.runGame(own)).result);
}

export function replay(options: ReplayOptions): Promise<Replayed> {
  return calling(options, REPLAY, async (own, rig) => {
    const { game: _, ...replayed } = await rig.replayCase(own);
    return replayed;
  });
}

export function shrink(options: ShrinkOptions): Promise<Shrunken> {
  return calling(options, SHRINK, async (own, rig) => {
    const { game: _, ...shrunken } = await rig.shrinkCase(own);
    return shrunken;
  });
}

export function merge(options: MergeOptions): Promise<Result> {
  return calling(options, MERGE, async (own, rig) => (await rig.mergeShards(own)).result);
}

export function bisect(options: BisectOptions): Promise<Bisected> {
  return calling(options, BISECT, (own, rig) => rig.bisectCase(own));
}

/** For a test: rejects with the shrunk case and its diff unless the run is green. By default it takes 100 seeds and writes no folder. */
export function assertAgree(
  game: NonNullable<GameOptions["game"]>,
  options: Omit<RunOptions, "game"> = {},
): Promise<Result> {
  return calling(options, ASSERT_AGREE, (own, rig) => rig.assertGreen({ ...own, game }));
}
