/** What a case reached, as numbers. A case is kept if it has a feature that no other has, or has one at a higher level. */
import { crc32 } from "node:zlib";
import { type Answer, SIDES } from "../core/case.js";
import { THREW } from "../core/function-engine.js";
import type { LoadedGame } from "../core/game.js";
import { inHook } from "../core/hooks.js";
import { Counter } from "../core/tally.js";
import { WORK } from "../engines/lineup.js";
import type { EngineTrace } from "../engines/tracing/record.js";
import type { Outcome } from "../findings/check.js";

/** A branch that runs more often than one of these numbers is another feature. */
const COUNTS = [1, 2, 3, 7, 15, 31, 127];
/** A branch is also a feature of its own in a case that the engines accept, since most edits are refused early. */
const ACCEPTED = 14;
const COMPARISON = 15;
const SORTS = 16;

/** Pairs of a feature and its level. */
export type Features = number[];

export interface Reached {
  features: Features;
  /** It follows the engines' time roughly, and is the same in every run. */
  cost: number;
}

export function reachedBy(game: LoadedGame, outcome: Outcome, traces: readonly (EngineTrace | undefined)[]): Reached {
  const features = outcomesOf(game, outcome);
  let cost = outcome.work - WORK.case;
  const [first] = outcome.answers;
  const isAccepted = !game.reach && "frames" in first && !first.frames.some((frame) => frame.startsWith(THREW));
  for (const [side, trace] of traces.entries()) {
    const { branches = [], comparisons = [] } = trace ?? {};
    const add = (place: number, sort: number, level: number): unknown =>
      features.push((place * SIDES.length + side) * SORTS + sort, level);
    for (let i = 0; i < branches.length; i += 2) {
      let sort = 0;
      while (branches[i + 1] > COUNTS[sort]) sort++;
      add(branches[i], sort, 0);
      if (isAccepted) add(branches[i], ACCEPTED, 0);
      cost += branches[i + 1];
    }
    for (let i = 0; i < comparisons.length; i += 2) add(comparisons[i], COMPARISON, comparisons[i + 1]);
  }
  return { features, cost };
}

/** How much a case that holds this feature is worth editing. A branch that only ran more often is worth least. */
export function promiseOf(feature: number): number {
  const sort = Math.max(0, feature) % SORTS;
  return sort === ACCEPTED ? 16 : isRepeat(feature) ? 1 : 4;
}

/** Whether it is only a branch that ran more often. */
export function isRepeat(feature: number): boolean {
  return feature > 0 && feature % SORTS > 0 && feature % SORTS <= COUNTS.length;
}

/** The features that need no tracing: the game's own reach, or else the sorts of the engines' answers. They are negative. */
export function outcomesOf({ reach }: LoadedGame, { case: checked, answers, failures }: Outcome): Features {
  const [first] = answers;
  const keys =
    reach && failures.length === 0 && !("fault" in first)
      ? inHook("reach", checked.origin, () => new Counter().add(reach.observe(checked, first)).counts.keys())
      : new Set([0, ...checked.script].map((_, i) => answers.map((one) => sortAt(one, i)).join("\n")));
  return [...keys].flatMap((key) => [-1 - crc32(key), 0]);
}

/** The sort of an answer, with nothing of the case in it, or every case would be new. */
function sortAt(answer: Answer, index: number): string {
  if (!("frames" in answer)) return "fault" in answer ? answer.fault : "refused";
  const frame = answer.frames[index] ?? "";
  if (frame.startsWith(THREW)) return /^\w+: \w*/.exec(frame)?.[0] ?? THREW;
  return /^[a-z]*(?:: (?:true|false|null|undefined|NaN|\W)?|\W)/.exec(frame)?.[0].replace(/^[a-z]*/, "") ?? "";
}
