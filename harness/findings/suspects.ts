import { type Failure, isFault } from "../core/failure.js";
import type { Suspect } from "../core/result.js";
import { orAbort } from "../engines/stopping.js";
import { PLACES_A_FILE } from "../engines/tracing/record.js";
import { countsIn, TracedEngine } from "../engines/tracing/traced-engine.js";
import type { Bench } from "./bench.js";
import { generatedSamples, nearbySamples, type Sample } from "./samples.js";
import { type Run, scoredBranches } from "./spectrum.js";

const MOST_SUSPECTS = 5;

/** Ranks each engine's functions by how well running them tells these failures from cases that agree. */
export async function suspectsOf(bench: Bench, failures: readonly Failure[], onlyEngine?: string): Promise<Suspect[]> {
  const { rig, signal } = bench.pool;
  // A crash has its stack, and an unsteady failure would count against whatever ran by chance.
  if (isFault(failures[0]) || failures[0].case.before || failures[0].verdict === "flaky") return [];
  const samples = [...(await nearbySamples(bench, failures)), ...(await generatedSamples(bench, failures[0]))];
  const ranked = rig.engines.map(async (spec) => {
    if (spec.inline !== undefined || spec.plain || (onlyEngine ?? spec.record.name) !== spec.record.name) return [];
    signal.throwIfAborted();
    const engine = new TracedEngine(rig, spec);
    const runs = await orAbort(signal, runsOf(engine, samples)).finally(() => engine.close());
    return functionsOf(engine, scoredBranches(runs)).map((suspect) => ({ engine: spec.record.name, ...suspect }));
  });
  return (await Promise.all(ranked)).flat();
}

export async function runsOf(engine: TracedEngine, samples: readonly Sample[]): Promise<Run[]> {
  // Loading and first-time work belong to no case.
  if (!(await engine.trace(samples[0].case))) return [];
  const runs: Run[] = [];
  for (const { case: whole, ...sample } of samples) {
    const before =
      whole.script.length > 0 ? await engine.trace({ ...whole, script: whole.script.slice(0, -1) }) : undefined;
    runs.push({ ...sample, before: countsIn(before), whole: countsIn(await engine.trace(whole)) });
  }
  return runs;
}

/** A function scores as its best branch does. */
function functionsOf(engine: TracedEngine, scored: [branch: number, score: number][]): Omit<Suspect, "engine">[] {
  const suspects = new Map<string, Omit<Suspect, "engine">>();
  for (const [branch, score] of scored) {
    const { url, branches, functions } = engine.file(Math.floor(branch / PLACES_A_FILE));
    const { start: at, owner } = branches[branch % PLACES_A_FILE];
    const { name, start, end } = functions[owner];
    if (suspects.size === MOST_SUSPECTS || suspects.has(`${url} ${owner}`)) continue;
    const lineAt = (offset: number): number => engine.places.of(url, offset).line;
    suspects.set(`${url} ${owner}`, {
      name: name || "(anonymous)",
      ...engine.places.of(url, at),
      lines: [lineAt(start), lineAt(end - 1)],
      score: Math.round(score * 100) / 100,
    });
  }
  return [...suspects.values()];
}
