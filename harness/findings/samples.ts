import type { AnyCase } from "../core/case.js";
import { type Failure, framesOf, sameSymptom } from "../core/failure.js";
import { caseOf } from "../core/generate.js";
import { inHook } from "../core/hooks.js";
import { type Checked, check } from "./check.js";
import type { Examiner } from "./examine.js";
import { passesFor } from "./passes.js";
import { textOf } from "./size.js";

/** How many nearby cases are tried, and how many of each outcome are kept. */
const NEARBY = { tried: 600, agreeing: 60, failing: 20 };
/** How many small generated cases are tried, how many commands that agree are kept, and how many that fail. */
const GENERATED = { tried: 150, agreeing: 150, failing: 15 };

/** A case whose last command fails or agrees. */
export interface Sample {
  case: AnyCase;
  fails: boolean;
}

function spread<T>(items: readonly T[], most: number): T[] {
  return items.filter((_, i) => i % Math.ceil(items.length / most) === 0);
}

function upTo(whole: AnyCase, length: number | undefined): AnyCase {
  return { ...whole, script: whole.script.slice(0, length) };
}

function checkAll({ pool }: Examiner, cases: readonly (AnyCase & { moves?: number })[]): Promise<Checked[]> {
  return pool.warm((lineup) => Promise.all(cases.map(async (one) => check(lineup, await lineup.withMoves(one)))));
}

/** The failures, and what the shrink passes and variations offer for them. Those that agree each lack one thing that the bug needs. */
export async function nearbySamples(examiner: Examiner, failures: readonly Failure[]): Promise<Sample[]> {
  const { game } = examiner.pool.rig;
  const candidates = new Map<string, AnyCase>();
  for (const [i, failure] of failures.entries()) {
    const { start, passes } = passesFor(game, failure.case, examiner.options);
    inHook("shrink pass", start.origin?.seed, () => {
      for (const pass of [...passes, ...(game.variations ?? [])]) {
        for (const candidate of pass({ case: start, frames: framesOf(failure) })) {
          if (candidates.size >= (NEARBY.tried * (i + 1)) / failures.length) return;
          candidates.set(textOf(candidate), candidate);
        }
      }
    });
  }
  const checked = await checkAll(examiner, [...candidates.values()]);
  const agreeing = checked.filter(({ failures: found, answers }) => found.length === 0 && "frames" in answers[0]);
  const failing = checked.flatMap(({ failures: [found] }) => (found && sameSymptom(found, failures[0]) ? [found] : []));
  return [
    ...[...failures, ...spread(failing, NEARBY.failing)].map((one) => ({
      case: upTo(one.case, one.index),
      fails: true,
    })),
    ...spread(agreeing, NEARBY.agreeing).map((one) => ({ case: one.case, fails: false })),
  ];
}

/** Commands of small generated cases. A shrunk case has few neighbours, and these show which code runs all the time without harm. */
export async function generatedSamples(examiner: Examiner, failure: Failure): Promise<Sample[]> {
  const { options, pool } = examiner;
  if (!options) return [];
  const cases = Array.from({ length: GENERATED.tried }, (_, i) =>
    caseOf(pool.rig.game, i + 1, { ...options, size: "tiny" }),
  );
  const checked = await checkAll(examiner, cases);
  const agreeing = checked.flatMap(({ case: whole, failures: [found], answers: [first] }) => {
    const frames = found ? (found.index ?? 0) : "frames" in first ? first.frames.length : 1;
    return Array.from({ length: frames }, (_, length) => upTo(whole, length));
  });
  const failing = checked.flatMap(({ failures: [found] }) =>
    found && sameSymptom(found, failure) ? [upTo(found.case, found.index)] : [],
  );
  return [
    ...spread(failing, GENERATED.failing).map((one) => ({ case: one, fails: true })),
    ...spread(agreeing, GENERATED.agreeing).map((one) => ({ case: one, fails: false })),
  ];
}
