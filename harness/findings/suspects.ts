import { type Failure, isFault } from "../core/failure.js";
import type { Suspect } from "../core/result.js";
import { type Counted, CoveredEngine, countAt } from "../engines/coverage.js";
import type { Bench } from "./bench.js";
import { generatedSamples, nearbySamples } from "./samples.js";

const MOST_SUSPECTS = 5;

interface Run {
  fails: boolean;
  /** By function. The case without its last command is run too, and the difference is that command's share. */
  whole: Map<string, Counted[]>;
  before: Map<string, Counted[]>;
}

/** Ranks each engine's functions by how well running them tells these failures from cases that agree. */
export async function suspectsOf(bench: Bench, failures: readonly Failure[], onlyEngine?: string): Promise<Suspect[]> {
  const { rig, signal } = bench.pool;
  // A crash has its stack, and an unsteady failure would count against whatever ran by chance.
  if (isFault(failures[0]) || failures[0].case.before || failures[0].verdict === "flaky") return [];
  const samples = [...(await nearbySamples(bench, failures)), ...(await generatedSamples(bench, failures[0]))];
  const ranked = rig.engines.map(async (spec) => {
    if (spec.inline !== undefined || spec.plain || (onlyEngine ?? spec.record.name) !== spec.record.name) return [];
    signal.throwIfAborted();
    const engine = new CoveredEngine(rig, spec);
    const close = (): void => engine.close();
    signal.addEventListener("abort", close);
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
        const lineAt = (at: number): number => engine.places.of(file, at).line;
        const lines: Suspect["lines"] = [lineAt(ranges[0].startOffset), lineAt(ranges[0].endOffset - 1)];
        const place = { ...engine.places.of(file, offset), lines };
        return {
          engine: spec.record.name,
          name: name || "(anonymous)",
          ...place,
          score: Math.round(score * 100) / 100,
        };
      });
    } finally {
      signal.removeEventListener("abort", close);
      close();
    }
  });
  return (await Promise.all(ranked)).flat();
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
  const failing = (among: readonly Run[]): number => among.filter(({ fails }) => fails).length;
  return failing(covering) / Math.sqrt(failing(runs) * covering.length) || 0;
}

/** A function scores as its best block does. A block is judged by whether the last command ran it, and by whether the case did. */
function rank(runs: readonly Run[]): { counted: Counted; offset: number; score: number }[] {
  const scored = [...runs[0].whole].map(([key, [counted]]) => {
    const ranges = runs.flatMap(({ whole }) => whole.get(key) ?? []).flatMap((one) => one.ranges);
    const offsets = new Set(ranges.flatMap(({ startOffset, endOffset }) => [startOffset, endOffset]));
    const blocks = [...offsets].map((offset) => {
      const inCase = runs.map(({ whole }) => countAt(whole.get(key), offset));
      const inCommand = runs.map(({ before }, i) => inCase[i] - countAt(before.get(key), offset));
      const scores = [inCommand, inCase].map((counts) => ochiai(runs, (_, i) => counts[i] > 0));
      return { counted, offset, score: Math.max(...scores) };
    });
    return blocks.reduce((best, block) => (block.score > best.score ? block : best));
  });
  return scored.sort((x, y) => y.score - x.score).slice(0, MOST_SUSPECTS);
}
