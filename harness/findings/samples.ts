import type { AnyCase } from "../core/case.js";
import type { Failure } from "../core/failure.js";
import { sameSymptom } from "../core/sameness.js";
import { type Bench, makeAll } from "./bench.js";
import type { Outcome } from "./check.js";
import { passesFor } from "./passes.js";
import { withWarm } from "./probe.js";
import { casesNear } from "./shrink.js";
import { textOf } from "./size.js";

/** How many nearby cases are tried, how long they may be in all, and how many of each outcome are kept. */
const NEARBY = { tried: 600, characters: 10_000_000, agreeing: 60, failing: 20 };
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

function checkAll({ pool }: Bench, cases: readonly AnyCase[]): Promise<Outcome[]> {
  return withWarm(pool, (probe) => Promise.all(cases.map((one) => probe(one))));
}

/** The failures, and what the shrink passes and variations offer for them. Those that agree each lack one thing that the bug needs. */
export async function nearbySamples(bench: Bench, failures: readonly Failure[]): Promise<Sample[]> {
  const { game } = bench.pool.rig;
  const candidates = new Map<string, AnyCase>();
  let characters = 0;
  for (const [i, failure] of failures.entries()) {
    const { start, passes } = passesFor(game, failure.case, bench.options);
    for (const candidate of casesNear([...passes, ...(game.variations ?? [])], { ...failure, case: start })) {
      const text = textOf(candidate);
      characters += text.length;
      if (candidates.size >= (NEARBY.tried * (i + 1)) / failures.length || characters > NEARBY.characters) break;
      candidates.set(text, candidate);
    }
  }
  const checked = await checkAll(bench, [...candidates.values()]);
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
export async function generatedSamples(bench: Bench, failure: Failure): Promise<Sample[]> {
  const options = { ...bench.options, size: "tiny" } as const;
  const cases = await makeAll(
    bench.pool,
    Array.from({ length: GENERATED.tried }, (_, i) => ({ seed: i + 1, options })),
  );
  const checked = await checkAll(bench, cases);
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
