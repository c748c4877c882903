import type { AnyCase } from "../core/case.js";
import type { Relation } from "../core/game.js";
import { Lineup, openEngine } from "../engines/lineup.js";
import type { Pool } from "../engines/pool.js";
import type { EngineSpec, Rig } from "../engines/rig.js";
import { orAbort } from "../engines/stopping.js";
import type { Operands } from "../engines/tracing/record.js";
import { TracedEngine } from "../engines/tracing/traced-engine.js";
import { check, type Outcome } from "../findings/check.js";
import { BranchLog } from "./branches.js";
import { type Reached, reachedBy } from "./features.js";

export type Scouted = Outcome & Reached;

/** Why the search cannot see into an engine, if it cannot. */
export function whyUntraced({ hosted, running, inline, plain }: EngineSpec): string | undefined {
  if (hosted || running) return undefined;
  if (inline !== undefined) return "its game is given as an object, and not as the path of a module";
  return `it is a ${plain ? "program" : "command"}, and no function`;
}

/** New processes of the engines, instrumented where that can be done. */
export class Scout {
  readonly lineup: Lineup;
  readonly branches: BranchLog;
  readonly #traced: (TracedEngine | undefined)[];

  constructor(private readonly rig: Rig) {
    this.lineup = new Lineup(rig, (_, spec) =>
      whyUntraced(spec) ? openEngine(rig, spec) : new TracedEngine(rig, spec, spec.hosted !== undefined),
    );
    this.#traced = this.lineup.engines.map((engine) => (engine instanceof TracedEngine ? engine : undefined));
    this.branches = new BranchLog(this.#traced);
  }

  async run(tried: AnyCase, relations?: readonly Relation<unknown>[]): Promise<Scouted> {
    const outcome = await check(this.rig, this.lineup, tried, { relations });
    const traces = this.#traced.map((engine) => engine?.traceOf(tried));
    this.branches.add(traces);
    return { ...outcome, ...reachedBy(this.rig.game, outcome, traces) };
  }

  /** What the function engines compared in this case, and found unequal. */
  async operandsOf(tried: AnyCase): Promise<Operands[]> {
    const hosted = this.#traced.filter((_, i) => this.rig.engines[i].hosted);
    const traces = await Promise.all(hosted.map((engine) => engine?.trace(tried, true)));
    return [
      ...new Map(traces.flatMap((trace) => trace?.operands ?? []).map((pair) => [pair.join(" "), pair])).values(),
    ];
  }
}

export async function withScout<T>({ rig, signal }: Pool, use: (scout: Scout) => Promise<T>): Promise<T> {
  signal.throwIfAborted();
  const scout = new Scout(rig);
  return orAbort(signal, use(scout)).finally(() => scout.lineup.close());
}
