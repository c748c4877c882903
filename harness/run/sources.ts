/** A source says which cases to run. It gives their recipes, and whoever runs one makes its case. */
import type { AnyCase, GeneratorChoice } from "../core/case.js";
import { avoiding, UNAVOIDED_EVERY } from "../core/choices.js";
import type { Recipe, SeedRecipe } from "../core/make.js";
import type { Plan } from "../core/result.js";
import { seedsOf } from "../core/seeds.js";

/** The report's heat map counts the reach of the multiples of this. It is a prime, so that every shard has its share. */
const TALLY_EVERY = 23;

const CANARY_SEEDS = 2000;

export interface Planned<R extends Recipe = Recipe> {
  /** The name of its finding, if it fails. */
  name: string;
  recipe: R;
  /** Whether to check the relations on it, and whether to count its reach. */
  relations: boolean;
  tally: boolean;
}

export type Source<R extends Recipe = Recipe> = Iterable<Planned<R>>;

export type SeedPlan = Pick<Plan, "seeds" | "shard" | "generatorChoice" | "relationsEvery">;

/** The seeds of a plan's shard, without the first `skipped` of them. */
export function* seedSource(plan: SeedPlan, avoided: readonly string[] = [], skipped = 0): Source<SeedRecipe> {
  const { seeds, shard, generatorChoice, relationsEvery } = plan;
  const narrowed = avoided.length > 0 ? avoiding(generatorChoice, avoided) : generatorChoice;
  for (const seed of seedsOf(seeds, shard, skipped)) {
    yield {
      name: String(seed),
      recipe: { seed, options: seed % UNAVOIDED_EVERY === 0 ? generatorChoice : narrowed },
      relations: relationsEvery > 0 && seed % relationsEvery === 0,
      tally: seed % TALLY_EVERY === 0,
    };
  }
}

/** The shard's last seeds before this one, up to `most` of them. */
export function seedsBefore(seed: number, most: number, plan: SeedPlan, avoided?: readonly string[]): Recipe[] {
  const { count } = plan.shard;
  const first = seed - count * Math.min(most, Math.floor((seed - plan.seeds.first) / count));
  const before = { ...plan, seeds: { first, last: seed - 1 }, shard: { index: 1, count } };
  return Array.from(seedSource(before, avoided), ({ recipe }) => recipe);
}

/** These seeds alone, with no relations. */
export function plainSeeds(seeds: Plan["seeds"], generatorChoice: GeneratorChoice): Source<SeedRecipe> {
  return seedSource({ seeds, shard: { index: 1, count: 1 }, generatorChoice, relationsEvery: 0 });
}

/** The canary takes the default options, since the run's own may leave out what its bug needs. */
export function canarySource(first: number): Source {
  return plainSeeds({ first, last: first + CANARY_SEEDS - 1 }, {});
}

/** A regression case, a witness or a case of the baseline. Each goes through every oracle. */
export function storedCase(name: string, stored: AnyCase): Planned {
  return { name, recipe: { case: stored }, relations: true, tally: false };
}
