/** Checks a call's options. One that was passed over would make a run test less than was meant, and be green. */
import { badInput } from "../harness/core/errors.js";
import { checkSpelling, GAME_MEMBERS, kindOf } from "../harness/core/game-check.js";
import type { BisectOptions, MergeOptions, ReplayOptions, RunOptions, ShrinkOptions } from "../harness/core/options.js";

/** What each option's value may be. The compiler holds a table to its call's type. */
export type Kinds<Options> = Record<keyof Options, readonly string[]>;

const [TEXT, LIST, SWITCH] = [["string"], ["list"], ["boolean"]];
/** It may be text, such as "10k" or "2m". */
const AMOUNT = ["number", "string"];

export const MERGE: Kinds<MergeOptions> = {
  game: ["string", "object"],
  a: TEXT,
  b: TEXT,
  c: TEXT,
  shards: LIST,
  out: TEXT,
  baseline: TEXT,
  corpus: TEXT,
  nightly: ["string", "boolean"],
  minSeeds: AMOUNT,
  signal: ["object"],
  onProgress: ["function"],
};

const { shards: _, ...SHARED } = MERGE;

export const RUN: Kinds<RunOptions> = {
  ...SHARED,
  engine: TEXT,
  against: TEXT,
  repo: TEXT,
  build: TEXT,
  plant: LIST,
  timeout: AMOUNT,
  maxReply: AMOUNT,
  maxMemory: AMOUNT,
  only: LIST,
  without: LIST,
  focus: LIST,
  size: TEXT,
  own: ["object"],
  cards: TEXT,
  seeds: [...AMOUNT, "list", "object"],
  time: AMOUNT,
  jobs: AMOUNT,
  shard: ["string", "object"],
  keepGoing: SWITCH,
  examineAll: SWITCH,
  resume: SWITCH,
  canary: SWITCH,
  known: TEXT,
  since: TEXT,
  regressions: TEXT,
  guided: SWITCH,
  relations: AMOUNT,
  shrinkTime: AMOUNT,
  suspects: SWITCH,
  out: ["string", "false"],
};

/** A call on one case takes those of a run too, so that one object can serve a run and the replay of its finding. */
export const SHRINK: Kinds<ShrinkOptions> = { ...RUN, case: ["number", "string", "object"] };
export const REPLAY: Kinds<ReplayOptions> = {
  ...SHRINK,
  relations: [...AMOUNT, "boolean"],
  inspect: ["string", "boolean"],
};
export const BISECT: Kinds<BisectOptions> = { ...SHRINK, good: TEXT, bad: TEXT };

const { game: __, ...ASSERT_AGREE } = RUN;

export { ASSERT_AGREE };

export function checkCall(options: unknown, kinds: Record<string, readonly string[]>): void {
  if (kindOf(options) !== "object") throw badInput("options: must be an object, such as { game, seeds: 500 }");
  const [given, names] = [options as object, Object.keys(kinds)];
  // A game may be an instance of a class, or a module.
  const misplaced = [...Object.keys(GAME_MEMBERS), "default"].find((name) => name in given && !(name in RUN));
  if (misplaced) throw badInput(`options: "${misplaced}" belongs to a game; give that as { game }`);
  checkSpelling(given, names, "options: ");
  for (const [name, value] of Object.entries(given)) {
    const wrong = (why: string): Error => badInput(`options: "${name}" ${why}`);
    if (!names.includes(name)) throw wrong("is no option of this call; those are its command's flags in camel case");
    // A missing export would test the built-in game.
    if (name === "game" && value === undefined) throw wrong("is undefined; give a game, or the path of its module");
    if (
      value === undefined ||
      kinds[name].includes(kindOf(value)) ||
      (value === false && kinds[name].includes("false"))
    )
      continue;
    throw wrong(`must be of the type ${kinds[name].join(" or ")}, not ${kindOf(value)}`);
  }
}
