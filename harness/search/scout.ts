import type { Answer, AnyCase } from "../core/case.js";
import { THREW } from "../core/function-engine.js";
import type { Relation } from "../core/game.js";
import type { Recipe } from "../core/make.js";
import { Lineup, openEngine } from "../engines/lineup.js";
import type { Pool } from "../engines/pool.js";
import type { EngineSpec, Rig } from "../engines/rig.js";
import { orAbort } from "../engines/stopping.js";
import type { Operands } from "../engines/tracing/record.js";
import { TracedEngine } from "../engines/tracing/traced-engine.js";
import { makeAll } from "../findings/bench.js";
import { check, type Outcome } from "../findings/check.js";
import { checkAll } from "../findings/probe.js";
import { BranchLog } from "./branches.js";
import { type Reached, reachedBy } from "./features.js";

export type Scouted = Outcome & Reached;

/** For each engine: why the search cannot see into it, if it cannot. */
export type Untraced = (string | undefined)[];

/** Also tries the instrumented engines on these cases, since they may not stand it. */
export async function untracedIn(pool: Pool, recipes: readonly Recipe[]): Promise<Untraced> {
  const untraced = pool.rig.engines.map(whyUntraced);
  if (untraced.every(Boolean)) return untraced;
  const cases = await makeAll(pool, recipes);
  return withScout(pool, untraced, async ({ lineup }) => {
    for (const { case: tried, answers, failures } of await checkAll(pool, cases)) {
      if (failures.length > 0 || untraced.every(Boolean)) continue;
      for (const [side, traced] of (await lineup.ask(tried)).answers.entries())
        if (failsOnlyIn(traced, answers[side])) untraced[side] ??= "it fails when its code is changed";
    }
    return untraced;
  });
}

function failsOnlyIn(traced: Answer, plain: Answer): boolean {
  if (!("frames" in plain)) return "fault" in traced;
  return (
    !("frames" in traced) ||
    traced.frames.some((frame, i) => frame.startsWith(THREW) && !plain.frames[i].startsWith(THREW))
  );
}

function whyUntraced({ hosted, running, inline, plain }: EngineSpec): string | undefined {
  if (hosted || running) return undefined;
  if (inline !== undefined) return "its game is given as an object, and not as the path of a module";
  return `it is a ${plain ? "program" : "command"}, and no function`;
}

/** New processes of the engines, instrumented where that can be done. */
export class Scout {
  readonly lineup: Lineup;
  readonly branches: BranchLog;
  readonly #traced: (TracedEngine | undefined)[];

  constructor(
    private readonly rig: Rig,
    readonly untraced: Untraced,
  ) {
    this.lineup = new Lineup(rig, (_, spec) =>
      untraced[rig.engines.indexOf(spec)]
        ? openEngine(rig, spec)
        : new TracedEngine(rig, spec, spec.hosted !== undefined),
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

export async function withScout<T>(
  { rig, signal }: Pool,
  untraced: Untraced,
  use: (scout: Scout) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const scout = new Scout(rig, untraced);
  return orAbort(signal, use(scout)).finally(() => scout.lineup.close());
}
