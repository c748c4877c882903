import { Random } from "../harness/random.js";
import type { Mechanic } from "./mechanic.js";

/** Sparse seeds let one mechanic run deep; dense ones make mechanics meet. */
const DENSITIES = [0.2, 0.35, 0.5, 0.65, 0.9];
/** Whole halves of the game are left out now and then, with all that needs them. */
const HALVES = ["step", "step", "step", "step", "cards", "", "", "", "", ""];

type Hook = {
  [K in keyof Mechanic]-?: NonNullable<Mechanic[K]> extends (...args: never[]) => unknown ? K : never;
}[keyof Mechanic];
type Having<H extends Hook> = Mechanic & Required<Pick<Mechanic, H>>;

/** The mechanics that one seed switches on, each with a weight and a random stream of its own. */
export class Swarm {
  readonly active: Mechanic[];
  /** The stream of the mechanic whose hook is running. */
  random: Random;
  readonly #streams = new Map<Mechanic, Random>();
  readonly #weights = new Map<string, number>();
  readonly #having = new Map<Hook, Mechanic[]>();

  constructor(
    private readonly seed: number,
    readonly allowed: readonly Mechanic[],
  ) {
    this.random = new Random(seed, "swarm");
    const density = this.random.pick(DENSITIES);
    const leftOut = this.random.pick(HALVES);
    const withNeeds = (name: string): string[] => [
      name,
      ...(allowed.find((other) => other.name === name)?.needs ?? []).flatMap(withNeeds),
    ];
    const drawn = allowed
      .filter(({ share = 1 }) => this.random.chance(density * share))
      .map(({ name }) => withNeeds(name));
    const kept = drawn.filter((names) => !names.includes(leftOut)).flat();
    for (const name of kept.length > 0 ? kept : withNeeds(this.random.pick(allowed).name))
      this.#weights.set(name, this.random.pick([1, 2, 2, 5]));
    this.active = allowed.filter(({ name }) => this.#weights.has(name));
  }

  on(name: string): boolean {
    return this.#weights.has(name);
  }

  having<H extends Hook>(hook: H): Having<H>[] {
    let mechanics = this.#having.get(hook);
    if (!mechanics) {
      mechanics = this.active.filter((mechanic) => mechanic[hook]);
      this.#having.set(hook, mechanics);
    }
    return mechanics as Having<H>[];
  }

  /** Calls one of the active mechanics that have the hook, by weight. */
  one<H extends Hook, T>(hook: H, call: (mechanic: Having<H>) => T): T | undefined {
    const mechanics = this.having(hook);
    if (mechanics.length === 0) return undefined;
    return this.#as(
      this.random.weighted(mechanics, ({ name }) => this.#weights.get(name) ?? 0),
      call,
    );
  }

  each<H extends Hook, T>(hook: H, call: (mechanic: Having<H>) => T): T[] {
    return this.having(hook).map((mechanic) => this.#as(mechanic, call));
  }

  #as<M extends Mechanic, T>(mechanic: M, call: (mechanic: M) => T): T {
    const outer = this.random;
    this.random = this.#streams.get(mechanic) ?? new Random(this.seed, `mechanic ${mechanic.name}`);
    this.#streams.set(mechanic, this.random);
    const result = call(mechanic);
    this.random = outer;
    return result;
  }
}
