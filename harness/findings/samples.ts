import type { AnyCase } from "../core/case.js";
import type { Failure } from "../core/failure.js";
import { inHook } from "../core/hooks.js";
import { sameSymptom } from "../core/sameness.js";
import type { Pool } from "../engines/pool.js";
import { type Bench, makeAll, type Usual } from "./bench.js";
import { passesFor } from "./passes.js";
import { checkAll } from "./probe.js";
import { casesNear } from "./shrink.js";
import { textOf } from "./size.js";
import type { Sample } from "./spectrum.js";

/** How many nearby cases are tried, how long they may be in all, and how many of each outcome are kept. */
const NEARBY = { tried: 600, characters: 10_000_000, agreeing: 60, failing: 20 };
/** How many small generated cases are tried, how many commands that agree are kept, and how many that fail. */
const GENERATED = { tried: 150, agreeing: 150, failing: 15 };

/** A case that costs more than this runs nearly everything, and so tells little. */
const MOST_SPEC_WORK = 30_000;

function samplesOf(failing: AnyCase[], agreeing: AnyCase[]): Sample[] {
  return [...failing, ...agreeing].map((one, i) => ({ case: one, fails: i < failing.length }));
}

function spread<T>(items: readonly T[], most: number): T[] {
  return items.filter((_, i) => i % Math.ceil(items.length / most) === 0);
}

function upTo(whole: AnyCase, length: number | undefined): AnyCase {
  return { ...whole, script: whole.script.slice(0, length) };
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
  const checked = await checkAll(bench.pool, [...candidates.values()]);
  const agreeing = checked.flatMap((one) => (one.failures.length === 0 && "frames" in one.answers[0] ? one.case : []));
  const failing = checked.flatMap(({ failures: [found] }) => (found && sameSymptom(found, failures[0]) ? [found] : []));
  const cut = [...failures, ...spread(failing, NEARBY.failing)].map((one) => upTo(one.case, one.index));
  return samplesOf(cut, spread(agreeing, NEARBY.agreeing));
}

/** Commands of small generated cases, and the spec's cases. A shrunk case has few neighbours, and these show which code runs all the time without harm. */
export async function usualSamples(bench: Bench, failure: Failure): Promise<Sample[]> {
  bench.memory.usual ??= await usualCases(bench);
  const { samples, failures } = bench.memory.usual;
  const failing = failures.filter((found) => sameSymptom(found, failure)).map((found) => upTo(found.case, found.index));
  return [...samplesOf(spread(failing, GENERATED.failing), []), ...samples];
}

async function usualCases({ pool, options: own }: Bench): Promise<Usual> {
  const options = { ...own, size: "tiny" } as const;
  const recipes = Array.from({ length: GENERATED.tried }, (_, i) => ({ seed: i + 1, options }));
  const checked = await checkAll(pool, await makeAll(pool, recipes));
  const agreeing = checked.flatMap(({ case: whole, failures: [found], answers: [first] }) => {
    const frames = found ? (found.index ?? 0) : "frames" in first ? first.frames.length : 1;
    return Array.from({ length: frames }, (_, length) => upTo(whole, length));
  });
  return {
    samples: [...samplesOf([], spread(agreeing, GENERATED.agreeing)), ...(await specSamples(pool))],
    failures: checked.flatMap(({ failures }) => failures.slice(0, 1)),
  };
}

async function specSamples(pool: Pool): Promise<Sample[]> {
  const { specCases } = pool.rig.game;
  const given = (await inHook("specCases", undefined, async () => specCases?.())) ?? [];
  // The spec has cases that every engine must refuse.
  const checked = await checkAll(
    pool,
    given.map((one) => ({ ...one.case, invalid: true })),
  );
  return checked.flatMap(({ case: whole, failures: [found], work }, i) =>
    work > MOST_SPEC_WORK ? [] : { case: upTo(whole, found?.index), fails: found !== undefined, rules: given[i].rules },
  );
}
