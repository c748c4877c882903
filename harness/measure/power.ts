import type { AnyCase, GeneratorChoice } from "../core/case.js";
import type { BugPower } from "../core/figures.js";
import { make, type Recipe } from "../core/make.js";
import { seedsOf } from "../core/seeds.js";
import { Lineup, openEngine } from "../engines/lineup.js";
import { withPool } from "../engines/pool.js";
import type { Rig } from "../engines/rig.js";
import { benchOf } from "../findings/bench.js";
import { diagnose } from "../findings/diagnose.js";
import { type Examined, examine } from "../findings/examine.js";
import { fresh, warm } from "../findings/probe.js";
import { namedIn } from "./places.js";
import { type Planted, withBugs } from "./planted.js";
import { Reference } from "./reference.js";

/** The starts are seeds 1, 1,000,001, 2,000,001 and so on. */
const START_SPACING = 1_000_000;
const LEAK_REACH = 32;

export interface PowerOptions {
  options: GeneratorChoice;
  starts: number;
  mostSeeds: number;
  shrinkMs?: number;
  suspects?: boolean;
  /** These stand in the place of seeds 1, 2 and so on. */
  cases?: readonly AnyCase[];
}

/** Holds each planted bug against the other, unpatched engine. */
export class PowerMeter {
  readonly #lineup: Lineup;
  readonly #references: Reference[];

  constructor(
    private readonly rig: Rig,
    private readonly settings: PowerOptions,
  ) {
    const { options, cases } = settings;
    const recipeOf = (seed: number): Recipe => (cases ? { case: cases[seed - 1] } : { seed, options });
    this.#lineup = new Lineup(rig);
    this.#references = this.#lineup.engines
      .slice(0, 2)
      .map((engine) => new Reference(engine, (seed) => make(rig.game, recipeOf(seed), this.#lineup.pickMoves)));
  }

  async measure(bug: Planted): Promise<BugPower> {
    const planted = await withBugs(this.rig, [bug]);
    const power: BugPower = { bug: bug.name, engine: bug.engine, rule: bug.rule, tier: bug.tier, seeds: [] };
    for (let start = 0; start < this.settings.starts; start++) {
      const first = start * START_SPACING + 1;
      const [seed] = await this.#find(planted, bug.place, first, 1);
      power.seeds.push(seed === undefined ? null : seed - first + 1);
      if (seed === undefined || power.shrunk || this.settings.shrinkMs === 0) continue;
      const startedAt = performance.now();
      const examined = await this.#examine(planted, bug.place, seed);
      if (!examined) continue;
      const { failure, cause, size } = examined;
      const seconds = Math.round(performance.now() - startedAt) / 1000;
      const { options, suspects: wanted } = this.settings;
      const diagnosis = await withPool(planted, undefined, (pool) =>
        diagnose(benchOf(pool, options), [failure], wanted),
      );
      const rules = diagnosis.rules.map(({ id }) => id);
      const [[, commands, parts], right] = [size, failure.answers[1 - bug.place]];
      power.shrunk = { commands, parts, seconds, cause, case: failure.case, right, rules };
      const suspects = diagnosis.suspects?.filter(({ engine }) => engine === bug.engine);
      if (suspects) power.shrunk.named = namedIn(suspects, bug, this.rig.engines[bug.place]);
    }
    return power;
  }

  /** The first seeds that find the bug, from seed 1 on. */
  async seedsOf(bug: Planted, most: number): Promise<number[]> {
    return this.#find(await withBugs(this.rig, [bug]), bug.place, 1, most);
  }

  close(): void {
    this.#lineup.close();
  }

  async #find(planted: Rig, place: number, first: number, most: number): Promise<number[]> {
    const tested = openEngine(planted, planted.engines[place]);
    const seeds: number[] = [];
    try {
      const all = seedsOf({ first, last: first + this.settings.mostSeeds - 1 });
      for await (const { seed, answer } of this.#references[1 - place].differences(tested, all)) {
        // Neither a timeout, which load can cause, nor a difference that is there without the bug is a detection.
        const timedOut = "fault" in answer && answer.fault === "hang";
        if (!timedOut && !(await this.#references[place].gives(seed, answer)) && seeds.push(seed) === most) break;
      }
      return seeds;
    } finally {
      tested.close();
    }
  }

  #examine(planted: Rig, place: number, seed: number): Promise<Examined | undefined> {
    const reference = this.#references[1 - place];
    return withPool(planted, undefined, async (pool) => {
      const bench = benchOf(pool, this.settings.options, this.settings.shrinkMs);
      const alone = await reference.caseOf(seed);
      const earlierSeeds = [...seedsOf({ first: Math.max(1, seed - LEAK_REACH), last: seed - 1 })];
      const before = await Promise.all(earlierSeeds.map((earlier) => reference.caseOf(earlier)));
      const failure = (await warm(pool)(alone)).failures[0] ?? (await fresh(pool)({ ...alone, before })).failures[0];
      return failure && examine({ ...bench, earlier: async () => before }, failure);
    });
  }
}
