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
  signal: ["AbortSignal"],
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
const ONE_CASE = { ...RUN, case: ["number", "string", "object"], relations: [...AMOUNT, "boolean"] };
export const SHRINK: Kinds<ShrinkOptions> = ONE_CASE;
export const REPLAY: Kinds<ReplayOptions> = { ...ONE_CASE, inspect: ["string", "boolean"] };
export const BISECT: Kinds<BisectOptions> = { ...ONE_CASE, good: TEXT, bad: TEXT };

/** A call that has one of these cannot do without it. */
const NEEDED = ["case", "shards", "good"];

const { game: __, ...ASSERT_AGREE } = RUN;

export { ASSERT_AGREE };

export function checkCall(options: unknown, kinds: Record<string, readonly string[]>): void {
  if (kindOf(options) !== "object") throw badInput("options: must be an object, such as { game, seeds: 500 }");
  const [given, names] = [options as object, Object.keys(kinds)];
  // A game may be an instance of a class, or a module.
  const misplaced = [...Object.keys(GAME_MEMBERS), "default"].find((name) => name in given && !(name in RUN));
  if (misplaced) throw badInput(`options: "${misplaced}" belongs to a game; give that as { game }`);
  checkSpelling(given, names, "options: ");
  const wrong = (name: string, why: string): Error => badInput(`options: "${name}" ${why}`);
  for (const [name, value] of Object.entries(given)) {
    if (!names.includes(name))
      throw wrong(name, "is no option of this call; those are its command's flags in camel case");
    // A missing export would test the built-in game.
    if (name === "game" && value === undefined)
      throw wrong(name, "is undefined; give a game, or the path of its module");
    if (value !== undefined && !kinds[name].some((kind) => isOfKind(value, kind)))
      throw wrong(name, `must be of the type ${kinds[name].join(" or ")}, not ${kindOf(value)}`);
  }
  const missing = NEEDED.find((name) => names.includes(name) && Reflect.get(given, name) === undefined);
  if (missing) throw wrong(missing, "is needed");
}

function isOfKind(value: unknown, kind: string): boolean {
  if (kind === "false") return value === false;
  // A test runner may have an AbortSignal class of its own.
  if (kind === "AbortSignal") return kindOf(value) === "object" && "aborted" in (value as object);
  return kindOf(value) === kind;
}
