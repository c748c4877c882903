import type { AnyCase } from "../core/case.js";
import { type Failure, framesOf, isFault } from "../core/failure.js";
import { inHook } from "../core/hooks.js";
import type { Suspect } from "../core/result.js";
import { type Counted, CoveredEngine, countAt } from "../engines/coverage.js";
import { check } from "./check.js";
import type { Examiner } from "./examine.js";
import { passesFor } from "./passes.js";
import { textOf } from "./size.js";

const MOST_SUSPECTS = 5;
/** How many nearby cases are tried, and how many of each outcome are then run with coverage. */
const MOST = { tried: 600, agreeing: 120, failing: 40 };

interface Sample {
  case: AnyCase;
  fails: boolean;
}

interface Run {
  fails: boolean;
  /** By function. The case without its last command is run too, and the difference is that command's share. */
  whole: Map<string, Counted[]>;
  before: Map<string, Counted[]>;
}

/** Ranks each engine's functions by how well running them tells these failures from nearby cases that agree. */
export async function suspectsOf(
  examiner: Examiner,
  failures: readonly Failure[],
  onlyEngine?: string,
): Promise<Suspect[]> {
  const { rig } = examiner.pool;
  // A crash has its stack, and an unsteady failure would count against whatever ran by chance.
  if (isFault(failures[0]) || failures[0].case.before || failures[0].verdict === "flaky") return [];
  const samples = await samplesNear(examiner, failures);
  const ranked = rig.engines.map(async (spec) => {
    if (spec.inline !== undefined || (onlyEngine ?? spec.record.name) !== spec.record.name) return [];
    const engine = new CoveredEngine(rig, spec);
    try {
      // Loading and first-time work belong to no case.
      if ((await engine.cover(samples[0].case)).length === 0) return [];
      const runs: Run[] = [];
      for (const { case: whole, fails } of samples) {
        const before =
          whole.script.length > 0 ? await engine.cover({ ...whole, script: whole.script.slice(0, -1) }) : [];
        runs.push({ fails, before: byFunction(before), whole: byFunction(await engine.cover(whole)) });
      }
      return rank(runs).map(({ counted: { file, name, ranges }, offset, score }): Suspect => {
        const lines = [ranges[0].startOffset, ranges[0].endOffset - 1].map((at) => engine.places.of(file, at).line) as [
          number,
          number,
        ];
        return {
          engine: spec.record.name,
          name: name || "(anonymous)",
          ...engine.places.of(file, offset),
          lines,
          score: Math.round(score * 100) / 100,
        };
      });
    } finally {
      engine.close();
    }
  });
  return (await Promise.all(ranked)).flat();
}

/** The failures, and what the shrink passes offer for them: each such case lacks one thing that a failure has. */
async function samplesNear({ pool, options }: Examiner, failures: readonly Failure[]): Promise<Sample[]> {
  const { game } = pool.rig;
  const candidates = new Map<string, AnyCase>();
  for (const [i, failure] of failures.entries()) {
    const { start, passes } = passesFor(game, failure.case, options);
    inHook("shrink pass", start.origin?.seed, () => {
      for (const pass of passes) {
        for (const candidate of pass({ case: start, frames: framesOf(failure) })) {
          if (candidates.size >= (MOST.tried * (i + 1)) / failures.length) return;
          candidates.set(textOf(candidate), candidate);
        }
      }
    });
  }
  const checked = await pool.warm((lineup) =>
    Promise.all([...candidates.values()].map((candidate) => check(lineup, candidate))),
  );
  const agreeing = checked.filter(({ failures: found, answers }) => found.length === 0 && "frames" in answers[0]);
  const failing = checked.flatMap(({ failures: [found] }) => (found?.verdict === failures[0].verdict ? [found] : []));
  return [
    ...[...failures, ...spread(failing, MOST.failing)].map(({ case: whole, index }) => ({
      case: { ...whole, script: whole.script.slice(0, index) },
      fails: true,
    })),
    ...spread(agreeing, MOST.agreeing).map((one) => ({ case: one.case, fails: false })),
  ];
}

function spread<T>(items: readonly T[], most: number): T[] {
  return items.filter((_, i) => i % Math.ceil(items.length / most) === 0);
}

function byFunction(all: readonly Counted[]): Map<string, Counted[]> {
  const map = new Map<string, Counted[]>();
  for (const counted of all) {
    const key = `${counted.file} ${counted.ranges[0].startOffset} ${counted.ranges[0].endOffset}`;
    if (!map.get(key)?.push(counted)) map.set(key, [counted]);
  }
  return map;
}

/** Ochiai's score: 1 for a test that holds in every failing run and in no other. */
function ochiai(runs: readonly Run[], holds: (run: Run, index: number) => boolean): number {
  const covering = runs.filter(holds);
  return (
    covering.filter(({ fails }) => fails).length /
      Math.sqrt(runs.filter(({ fails }) => fails).length * covering.length) || 0
  );
}

/** A function scores as its best block does. A block is judged by whether it ran, and by whether it ran more than once. */
function rank(runs: readonly Run[]): { counted: Counted; offset: number; score: number }[] {
  const scored = [...runs[0].whole].map(([key, [counted]]) => {
    const offsets = new Set(
      runs.flatMap(({ whole }) =>
        (whole.get(key) ?? []).flatMap(({ ranges }) =>
          ranges.flatMap(({ startOffset, endOffset }) => [startOffset, endOffset]),
        ),
      ),
    );
    const blocks = [...offsets].map((offset) => {
      const inCase = runs.map(({ whole }) => countAt(whole.get(key), offset));
      const inCommand = runs.map(({ before }, i) => inCase[i] - countAt(before.get(key), offset));
      const [once, twice, anywhere] = [
        ochiai(runs, (_, i) => inCommand[i] > 0),
        ochiai(runs, (_, i) => inCommand[i] > 1),
        ochiai(runs, (_, i) => inCase[i] > 0),
      ];
      return { counted, offset, score: Math.max(once, twice, anywhere) };
    });
    return blocks.reduce((best, block) => (block.score > best.score ? block : best));
  });
  return scored.sort((x, y) => y.score - x.score).slice(0, MOST_SUSPECTS);
}
