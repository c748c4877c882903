import { type Failure, isFault } from "../core/failure.js";
import type { Suspect } from "../core/result.js";
import { orAbort } from "../engines/stopping.js";
import { PLACES_A_FILE } from "../engines/tracing/record.js";
import { countsIn, TracedEngine } from "../engines/tracing/traced-engine.js";
import type { Bench } from "./bench.js";
import { nearbySamples, usualSamples } from "./samples.js";
import { isTelling, type Run, type Sample, type Scored, scoredBranches, type Votes, votesOf } from "./spectrum.js";

const MOST = { suspects: 5, branches: 30 };

/** What one engine's runs say of a failure. */
export interface Suspicion {
  suspects: Suspect[];
  branches: Scored;
  votes: Votes[];
}

/** For each engine, ranks its functions by how well running them tells these failures from cases that agree. */
export async function suspicionsOf(bench: Bench, failures: readonly Failure[]): Promise<Suspicion[]> {
  const { rig, signal } = bench.pool;
  const mayRunOnNode = rig.engines.map(({ inline, plain }) => inline === undefined && !plain);
  // A crash has its stack, and an unsteady failure would count against whatever ran by chance.
  if (
    !mayRunOnNode.includes(true) ||
    isFault(failures[0]) ||
    failures[0].case.before ||
    failures[0].verdict === "flaky"
  )
    return [];
  const samples = [...(await nearbySamples(bench, failures)), ...(await usualSamples(bench, failures[0]))];
  const ranked = rig.engines.map(async (spec, side): Promise<Suspicion> => {
    if (!mayRunOnNode[side]) return { suspects: [], branches: [], votes: [] };
    signal.throwIfAborted();
    const engine = new TracedEngine(rig, spec);
    bench.memory.runs[side] ??= new WeakMap();
    const runs = await orAbort(signal, runsOf(engine, samples, bench.memory.runs[side])).finally(() => engine.close());
    const scored = scoredBranches(runs);
    return {
      suspects: functionsOf(engine, scored).map((suspect) => ({ engine: spec.record.name, ...suspect })),
      branches: scored.slice(0, MOST.branches).filter((one) => isTelling(one, runs)),
      votes: votesOf(runs, scored),
    };
  });
  return Promise.all(ranked);
}

/** `known` has the runs of the samples that serve every failure. */
async function runsOf(engine: TracedEngine, samples: readonly Sample[], known: WeakMap<Sample, Run>): Promise<Run[]> {
  // Loading and first-time work belong to no case.
  if (!(await engine.trace(samples[0].case))) return [];
  const runs: Run[] = [];
  for (const sample of samples) {
    const run = known.get(sample) ?? { ...sample, counts: countsIn(await engine.trace({ ...sample.case })) };
    known.set(sample, run);
    runs.push(run);
  }
  return runs;
}

/** A function scores as its best branch does. One with no name is a part of the function around it. */
function functionsOf(engine: TracedEngine, scored: Scored): Omit<Suspect, "engine">[] {
  const suspects = new Map<string, Omit<Suspect, "engine">>();
  for (const [branch, score] of scored) {
    const { url, branches, functions } = engine.file(Math.floor(branch / PLACES_A_FILE));
    const { start: at, owner } = branches[branch % PLACES_A_FILE];
    const own = functions[owner];
    const { name, start, end } =
      functions.findLast((one) => one.name && one.start <= own.start && own.end <= one.end) ?? own;
    if (suspects.size === MOST.suspects) break;
    if (suspects.has(`${url} ${start}`)) continue;
    const lineAt = (offset: number): number => engine.places.of(url, offset).line;
    const place = engine.places.of(url, at);
    suspects.set(`${url} ${start}`, {
      name: name || "(anonymous)",
      ...place,
      path: engine.places.inRepository(place.file),
      lines: [lineAt(start), lineAt(end - 1)],
      score: Math.round(score * 100) / 100,
    });
  }
  return [...suspects.values()];
}
