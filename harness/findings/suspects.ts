import { type Failure, isFault } from "../core/failure.js";
import type { Suspect, Suspicion } from "../core/result.js";
import type { EngineSpec } from "../engines/rig.js";
import { orAbort } from "../engines/stopping.js";
import { PLACES_A_FILE } from "../engines/tracing/record.js";
import { countsIn, TracedEngine } from "../engines/tracing/traced-engine.js";
import type { Bench } from "./bench.js";
import { generatedSamples, nearbySamples } from "./samples.js";
import { type Run, type Sample, scoredBranches } from "./spectrum.js";

const MOST = { suspects: 5, branches: 30 };

/** Ranks each engine's functions by how well running them tells these failures from cases that agree. */
export async function suspicionOf(
  bench: Bench,
  failures: readonly Failure[],
  onlyEngine?: string,
): Promise<Required<Suspicion>> {
  const { rig, signal } = bench.pool;
  // A crash has its stack, and an unsteady failure would count against whatever ran by chance.
  if (
    !rig.engines.some(mayRunOnNode) ||
    isFault(failures[0]) ||
    failures[0].case.before ||
    failures[0].verdict === "flaky"
  )
    return { suspects: [], branches: [] };
  const samples = [...(await nearbySamples(bench, failures)), ...(await generatedSamples(bench, failures[0]))];
  const ranked = await Promise.all(
    rig.engines.map(async (spec, side) => {
      const { name } = spec.record;
      if (!mayRunOnNode(spec)) return { suspects: [], branches: [] };
      signal.throwIfAborted();
      const engine = new TracedEngine(rig, spec);
      bench.memory.runs[side] ??= new WeakMap();
      const runs = runsOf(engine, samples, bench.memory.runs[side]);
      const scored = scoredBranches(await orAbort(signal, runs).finally(() => engine.close()));
      // The score of a branch that every case runs, which tells nothing.
      const idle = Math.sqrt(samples.filter(({ fails }) => fails).length / samples.length) + 1e-9;
      const suspects = (onlyEngine ?? name) === name ? functionsOf(engine, scored) : [];
      return {
        suspects: suspects.map((suspect) => ({ engine: name, ...suspect })),
        branches: scored.filter(([, score]) => score > idle).slice(0, MOST.branches),
      };
    }),
  );
  return { suspects: ranked.flatMap(({ suspects }) => suspects), branches: ranked.map(({ branches }) => branches) };
}

function mayRunOnNode({ inline, plain }: EngineSpec): boolean {
  return inline === undefined && !plain;
}

/** `known` has the runs of the samples that serve every failure. */
async function runsOf(engine: TracedEngine, samples: readonly Sample[], known: WeakMap<Sample, Run>): Promise<Run[]> {
  // Loading and first-time work belong to no case.
  if (!(await engine.trace(samples[0].case))) return [];
  const runs: Run[] = [];
  for (const sample of samples) {
    const { case: whole, fails } = sample;
    const countsOf = async (script: unknown[]): Promise<Run["whole"]> =>
      countsIn(await engine.trace({ ...whole, script }));
    const run = known.get(sample) ?? {
      fails,
      before: whole.script.length > 0 ? await countsOf(whole.script.slice(0, -1)) : new Map(),
      whole: await countsOf(whole.script),
    };
    known.set(sample, run);
    runs.push(run);
  }
  return runs;
}

/** A function scores as its best branch does. One with no name is a part of the function around it. */
function functionsOf(engine: TracedEngine, scored: [branch: number, score: number][]): Omit<Suspect, "engine">[] {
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
    suspects.set(`${url} ${start}`, {
      name: name || "(anonymous)",
      ...engine.places.of(url, at),
      lines: [lineAt(start), lineAt(end - 1)],
      score: Math.round(score * 100) / 100,
    });
  }
  return [...suspects.values()];
}
