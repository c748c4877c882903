import type { Mechanic } from "../../harness/core/game.js";
import { withNeeds } from "../../harness/core/mechanics.js";
import { Random } from "../../harness/core/random.js";
import type { ActiveMechanics, Hooks } from "./hooks.js";

/** Sparse seeds let one mechanic run deep; dense ones make mechanics meet. */
const DENSITIES = [0.2, 0.35, 0.5, 0.65, 0.9];
/** Whole halves of the game are left out now and then, with all that needs them. */
const HALVES = ["step", "step", "step", "step", "cards", "", "", "", "", ""];
const WEIGHTS = [1, 2, 2, 5];

/** A mechanic as the swarm sees it. `D` is the draft that its hooks write on. */
export type Member<D> = Mechanic & {
  /** Scales the chance that a seed switches it on; default 1. */
  share?: number;
  /** The stock cards that show it. Each is used only if the mechanics that name it are all allowed. */
  stock?: readonly string[];
  /** The grid words that it brings. */
  words?: readonly string[];
} & { [H in keyof Hooks]?: (draft: D, ...args: Parameters<Hooks[H]>) => ReturnType<Hooks[H]> };

interface Active<D> {
  mechanic: Member<D>;
  weight: number;
  stream: Random | undefined;
}

/** The mechanics that one seed switches on, each with a weight and a random stream of its own. */
export class Swarm<D> implements ActiveMechanics {
  random: Random;
  readonly words: string[];
  readonly stock: string[];
  readonly #names = new Set<string>();
  readonly #active: Active<D>[];
  readonly #byHook = new Map<keyof Hooks, Active<D>[]>();

  constructor(
    private readonly seed: number,
    private readonly all: readonly Member<D>[],
    private readonly allowed: ReadonlySet<string>,
    private readonly draft: D,
  ) {
    const random = new Random(seed, "swarm");
    const density = random.pick(DENSITIES);
    const leftOut = random.pick(HALVES);
    const drawn = all.filter(({ name, share = 1 }) => allowed.has(name) && random.chance(density * share));
    const kept = drawn.map(({ name }) => withNeeds(all, name)).filter((names) => !names.includes(leftOut));
    for (const names of kept.length > 0 ? kept : [withNeeds(all, random.pick([...allowed]))])
      for (const name of names) this.#names.add(name);
    this.random = random;
    const active = all.filter(({ name }) => this.#names.has(name));
    this.words = active.flatMap(({ words = [] }) => words);
    this.stock = active.flatMap(({ stock = [] }) => stock);
    // A mechanic that is seldom on weighs more, to make the most of its seeds.
    this.#active = active.map((mechanic) => ({
      mechanic,
      weight: random.pick(WEIGHTS) / Math.min(1, mechanic.share ?? 1),
      stream: undefined,
    }));
  }

  on(name: string): boolean {
    return this.#names.has(name);
  }

  allowsStock(card: string): boolean {
    return this.all.every(({ name, stock }) => this.allowed.has(name) || !stock?.includes(card));
  }

  one<H extends keyof Hooks>(hook: H, ...args: Parameters<Hooks[H]>): ReturnType<Hooks[H]> | undefined {
    const able = this.#having(hook);
    return able.length === 0 ? undefined : this.#call(this.random.weighted(able), hook, args)[0];
  }

  each<H extends keyof Hooks>(hook: H, args: Parameters<Hooks[H]>, when?: () => boolean): ReturnType<Hooks[H]>[] {
    return this.#having(hook).flatMap((active) => this.#call(active, hook, args, when));
  }

  #having(hook: keyof Hooks): Active<D>[] {
    const able = this.#byHook.get(hook) ?? this.#active.filter(({ mechanic }) => mechanic[hook]);
    this.#byHook.set(hook, able);
    return able;
  }

  /** Returns the hook's result in a list, which is empty if `when` says no. */
  #call<H extends keyof Hooks>(
    active: Active<D>,
    hook: H,
    args: Parameters<Hooks[H]>,
    when?: () => boolean,
  ): ReturnType<Hooks[H]>[] {
    const outer = this.random;
    active.stream ??= new Random(this.seed, `mechanic ${active.mechanic.name}`);
    this.random = active.stream;
    const run = active.mechanic[hook] as unknown as (draft: D, ...args: Parameters<Hooks[H]>) => ReturnType<Hooks[H]>;
    const results = !when || when() ? [run(this.draft, ...args)] : [];
    this.random = outer;
    return results;
  }
}
