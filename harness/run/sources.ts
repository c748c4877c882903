/** A source says which cases to run. It gives their recipes, and whoever runs one makes its case. */

import { type AnyCase, type GeneratorChoice, nameOf } from "../core/case.js";
import { avoiding, UNAVOIDED_EVERY } from "../core/choices.js";
import type { Recipe, SeedRecipe } from "../core/make.js";
import type { Plan, Progress } from "../core/result.js";
import { SEARCHED } from "../core/search.js";
import { seedCount, seedsOf } from "../core/seeds.js";
import { type CorpusCase, idOf } from "../search/corpus.js";

const CANARY_SEEDS = 2000;

export interface Planned<R extends Recipe = Recipe> {
  /** The name of its finding, if it fails. */
  name: string;
  recipe: R;
  /** Whether to check the relations on it. */
  relations: boolean;
}

export type Source<R extends Recipe = Recipe> = Iterable<Planned<R>>;

export type SeedPlan = Pick<Plan, "seeds" | "shard" | "generatorChoice" | "relationsEvery">;

export function hasRelations({ relationsEvery }: SeedPlan, seed: number): boolean {
  return relationsEvery > 0 && seed % relationsEvery === 0;
}

/** The seeds of a plan's shard, without the first `skipped` of them, and up to the `end`th. */
export function* seedSource(
  plan: SeedPlan,
  avoided: readonly string[] = [],
  skipped = 0,
  end = Number.POSITIVE_INFINITY,
): Source<SeedRecipe> {
  const { seeds, shard, generatorChoice } = plan;
  const narrowed = avoided.length > 0 ? avoiding(generatorChoice, avoided) : generatorChoice;
  let left = end - skipped;
  for (const seed of seedsOf(seeds, shard, skipped)) {
    if (left-- <= 0) return;
    yield {
      name: String(seed),
      recipe: { seed, options: seed % UNAVOIDED_EVERY === 0 ? generatorChoice : narrowed },
      relations: hasRelations(plan, seed),
    };
  }
}

/** Each seed has an edge case. They run in turns of this many, the seeds first, and in short turns if the time is limited. */
const TURN = { usual: 100, timed: 5 };

/** The shard's seeds and their edge cases, without those that have a verdict. With no count of `edges`, it has none. */
export function* generatedSource(
  plan: SeedPlan,
  { avoided, compared, edges }: Pick<Progress, "avoided" | "compared" | "edges">,
  isTimed = false,
  end?: number,
): Source<SeedRecipe> {
  const [seeds, twins] = [compared, edges].map((skipped) => seedSource(plan, avoided, skipped, end)[Symbol.iterator]());
  let [seedsDone, edgesDone] = [compared, edges ?? Number.POSITIVE_INFINITY];
  for (let isOver = false; !isOver || edgesDone < seedsDone; ) {
    const isEdge: boolean = isOver || edgesDone < seedsDone - (seedsDone % (isTimed ? TURN.timed : TURN.usual));
    const { done, value } = (isEdge ? twins : seeds).next();
    if (done && isEdge) return;
    isOver ||= done === true;
    if (done) continue;
    const recipe = { seed: value.recipe.seed, options: value.recipe.options, edge: true };
    yield isEdge ? { name: nameOf(recipe), recipe, relations: value.relations } : value;
    if (isEdge) edgesDone++;
    else seedsDone++;
  }
}

/** The shard's last seeds before this one, up to `most` of them. For an edge case, it is their edge cases. */
export function seedsBefore(
  { seed, edge }: Omit<SeedRecipe, "options">,
  most: number,
  plan: SeedPlan,
  avoided?: readonly string[],
): Recipe[] {
  const { count } = plan.shard;
  const first = seed - count * Math.min(most, Math.floor((seed - plan.seeds.first) / count));
  const before = { ...plan, seeds: { first, last: seed - 1 }, shard: { index: 1, count } };
  return Array.from(seedSource(before, avoided), ({ recipe }) => ({ ...recipe, edge }));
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
  return { name, recipe: { case: stored }, relations: true };
}

/** Each case once. The relations cost more than the case does, so a run that only replays takes them as seldom as seeds do. */
export function corpusSource(cases: readonly CorpusCase[], { seeds, relationsEvery }: SeedPlan): Source {
  const every = seedCount(seeds) === 0 ? relationsEvery : Math.min(1, relationsEvery);
  const planned = cases.map(({ case: stored, isUsers }): [string, Planned] => {
    const id = idOf(stored);
    const relations = isUsers || Number.parseInt(id, 16) % every === 0;
    return [id, { ...storedCase(SEARCHED.corpus + id, stored), relations }];
  });
  return new Map(planned).values();
}
