/** Checks the names of a call's options. One that was passed over would make a run test less than was meant, and be green. */
import { badInput } from "../harness/core/errors.js";
import { checkSpelling, GAME_MEMBERS } from "../harness/core/game-check.js";
import type { RunOptions } from "../harness/core/options.js";

/** It is a record so that the compiler holds it to the type. */
const RUN_OPTIONS: Record<keyof RunOptions, true> = {
  game: true,
  a: true,
  b: true,
  c: true,
  engine: true,
  against: true,
  repo: true,
  build: true,
  plant: true,
  timeout: true,
  maxReply: true,
  maxMemory: true,
  only: true,
  without: true,
  focus: true,
  size: true,
  own: true,
  cards: true,
  seeds: true,
  minSeeds: true,
  nightly: true,
  time: true,
  jobs: true,
  shard: true,
  keepGoing: true,
  examineAll: true,
  resume: true,
  canary: true,
  known: true,
  since: true,
  regressions: true,
  guided: true,
  corpus: true,
  relations: true,
  shrinkTime: true,
  suspects: true,
  out: true,
  baseline: true,
  signal: true,
  onProgress: true,
};

/** Every call takes those of a run beside its `own`, so that one object can serve a run and the replay of its finding. */
export function checkCall(options: unknown, own: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options))
    throw badInput("options: must be an object, such as { game, seeds: 500 }");
  const names = [...Object.keys(RUN_OPTIONS), ...own];
  // A game may be an instance of a class, or a module.
  const misplaced = [...Object.keys(GAME_MEMBERS), "default"].find((name) => name in options && !names.includes(name));
  if (misplaced) throw badInput(`options: "${misplaced}" belongs to a game; give that as { game }`);
  checkSpelling(options, names, "options: ");
  const other = Object.keys(options).find((name) => !names.includes(name));
  if (other)
    throw badInput(`options: "${other}" is no option of this call; those are its command's flags in camel case`);
}
