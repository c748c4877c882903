import { both, type Side } from "../core/case.js";
import type { BuiltEngine, GenerateOptions } from "../core/game.js";
import type { Bug } from "../engines/bugs.js";
import { openEngine, type Rig } from "../engines/pair.js";
import { builtSpec } from "../engines/spec.js";
import { type Cause, causeOf } from "../findings/cause.js";
import { type Failing, failureInFresh } from "../findings/confirm.js";
import { sizeOf } from "../findings/shrink.js";
import { triage } from "../findings/triage.js";
import { seedsOf } from "../run/seeds.js";
import { caseOf } from "../run/sweep.js";
import { Reference } from "./reference.js";

/** The starts are seeds 1, 1,000,001, 2,000,001 and so on. */
const START_SPACING = 1_000_000;
const LEAK_REACH = 32;

export interface PowerOptions {
  options: GenerateOptions;
  starts: number;
  mostSeeds: number;
  shrinkMs: number;
}

export interface BugPower {
  bug: string;
  engine: string;
  rule: string;
  /** For each start; null if the bug was not found. */
  seeds: (number | null)[];
  /** Of the first start's finding. */
  shrunk?: {
    commands: number;
    parts: number;
    seconds: number;
    cause: Cause;
    case: Failing["case"];
    right: Failing["failure"]["a"];
  };
}

/** Holds each planted bug against the other, unpatched engine. */
export class PowerMeter {
  readonly #engines;
  readonly #references;

  constructor(
    private readonly rig: Rig,
    private readonly settings: PowerOptions,
  ) {
    this.#engines = both((side) => openEngine(rig.engines[side].command, rig.limits));
    this.#references = both(
      (side) => new Reference(this.#engines[side], (seed) => caseOf(rig.game, seed, settings.options)),
    );
  }

  async measure(side: Side, built: BuiltEngine, bug: Bug): Promise<BugPower> {
    const other = side === "a" ? "b" : "a";
    const planted: Rig = { ...this.rig, engines: { ...this.rig.engines, [side]: await builtSpec(built, [bug.name]) } };
    const power: BugPower = { bug: bug.name, engine: built.name, rule: bug.rule, seeds: [] };
    for (let start = 0; start < this.settings.starts; start++) {
      const first = start * START_SPACING + 1;
      const seed = await this.#find(planted, side, first);
      power.seeds.push(seed === undefined ? null : seed - first + 1);
      if (seed !== undefined && !power.shrunk && this.settings.shrinkMs > 0)
        power.shrunk = await this.#shrink(planted, other, first, seed);
    }
    return power;
  }

  close(): void {
    this.#engines.a.close();
    this.#engines.b.close();
  }

  async #find(planted: Rig, side: Side, first: number): Promise<number | undefined> {
    const reference = this.#references[side === "a" ? "b" : "a"];
    const last = first + this.settings.mostSeeds - 1;
    for (let from = first; ; ) {
      const tested = openEngine(planted.engines[side].command, planted.limits);
      const found = await reference
        .firstDifference(tested, seedsOf({ first: from, last }))
        .finally(() => tested.close());
      if (!found) return undefined;
      // Neither a timeout, which load can cause, nor a difference that is there without the bug is a detection.
      const timedOut = "fault" in found.answer && found.answer.fault === "hang";
      const unplanted = await this.#references[side].firstDifference({ ask: async () => found.answer, close() {} }, [
        found.seed,
      ]);
      if (!timedOut && unplanted) return found.seed;
      from = found.seed + 1;
    }
  }

  async #shrink(planted: Rig, right: Side, first: number, seed: number): Promise<BugPower["shrunk"]> {
    const startedAt = performance.now();
    const reference = this.#references[right];
    const before = [...seedsOf({ first: Math.max(first, seed - LEAK_REACH), last: seed - 1 })].map((n) =>
      reference.caseOf(n),
    );
    for (const tried of [reference.caseOf(seed), { ...reference.caseOf(seed), before }]) {
      const failure = await failureInFresh(planted, tried, []);
      if (!failure) continue;
      const smallest = await triage(planted, { case: tried, failure }, { shrinkMs: this.settings.shrinkMs });
      const [, commands, parts] = sizeOf(planted.game, smallest.case);
      const seconds = Math.round(performance.now() - startedAt) / 1000;
      return {
        commands,
        parts,
        seconds,
        cause: causeOf(planted.game, smallest),
        case: smallest.case,
        right: smallest.failure[right],
      };
    }
    return undefined;
  }
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((x, y) => x - y);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
