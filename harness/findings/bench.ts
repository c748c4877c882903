import type { AnyCase, GeneratorChoice } from "../core/case.js";
import type { Failure, Signs } from "../core/failure.js";
import { make, type Recipe } from "../core/make.js";
import { literalOf } from "../core/rich-values.js";
import type { Pool } from "../engines/pool.js";
import { movesIn } from "./probe.js";
import type { Run, Sample } from "./spectrum.js";
import { verbOf } from "./steps.js";

/** The steps that may stand in for one of a shrunk case come from the first seeds, a few for each verb. */
const USUAL = { seeds: 30, stepsOfAVerb: 4 };

/** What small generated cases and the spec's cases gave. */
export interface Usual {
  samples: Sample[];
  failures: Failure[];
}

/** All that examining a failure needs. */
export interface Bench {
  pool: Pool;
  options: GeneratorChoice;
  /** The limit on the clock for one shrink, if the user gave one. 0 switches shrinking off. */
  shrinkMs: number | undefined;
  /** Gives the cases that the same processes ran before the failure. */
  earlier?(): Promise<AnyCase[]>;
  onSmaller?(best: Failure): void;
  /** Whether a smaller case's failure is another bug, which the shrinker must pass by. */
  shuns?(found: Failure): Promise<boolean>;
  /** Kept from one failure to the next. */
  memory: {
    /** The keys of the causes that new processes have borne out. Starting those costs more than a shrink, so it is done once. */
    confirmed: Set<string>;
    /** By a shrunk case's text: its signs, from its neighbours. Many findings of one bug end in one case. */
    signs: Map<string, Signs | undefined>;
    usualSteps?: unknown[];
    usual?: Usual;
    /** For each engine: what each sample ran. */
    runs: WeakMap<Sample, Run>[];
  };
}

export function benchOf(pool: Pool, options: GeneratorChoice, shrinkMs?: number): Bench {
  return { pool, options, shrinkMs, memory: { confirmed: new Set(), signs: new Map(), runs: [] } };
}

export async function makeAll(pool: Pool, recipes: Iterable<Recipe>): Promise<AnyCase[]> {
  const cases: AnyCase[] = [];
  for (const recipe of recipes) cases.push(await make(pool.rig.game, recipe, movesIn(pool)));
  return cases;
}

/** Steps that the generator makes. */
export async function usualSteps({ pool, options, memory }: Bench): Promise<unknown[]> {
  if (memory.usualSteps) return memory.usualSteps;
  const { game } = pool.rig;
  const byVerb = new Map<string, Map<string, unknown>>();
  for (let seed = 1; seed <= USUAL.seeds; seed++) {
    for (const step of (await make(game, { seed, options }, movesIn(pool))).script) {
      const texts = byVerb.get(verbOf(game, step)) ?? new Map();
      if (texts.size < USUAL.stepsOfAVerb) byVerb.set(verbOf(game, step), texts.set(literalOf(step), step));
    }
  }
  memory.usualSteps = [...byVerb.values()].flatMap((texts) => [...texts.values()]);
  return memory.usualSteps;
}
