import type { Mechanic } from "../../harness/core/game.js";
import { withNeeds } from "../../harness/core/mechanics.js";
import { drawsByName, Random } from "../../harness/core/random.js";
import type { ActiveMechanics, Hooks } from "./hooks.js";

/** Sparse seeds let one mechanic run deep; dense ones make mechanics meet. */
const DENSITIES = [0.2, 0.35, 0.5, 0.65, 0.9];
/** Whole halves of the game are left out now and then, with all that needs them. */
const HALVES = ["step", "step", "step", "step", "cards", "cards", "", "", "", ""];
const WEIGHTS = [1, 2, 2, 5];
const FOCUS_WEIGHT = 10;
/** The share of seeds that have a mode on. */
const MODE_SHARE = 0.45;

/** A mechanic as the swarm sees it. `D` is the draft that its hooks write on. */
export type Member<D> = Mechanic & {
  /** Scales the chance that a seed switches it on; default 1. */
  share?: number;
  /**
   * It changes the rules for the whole level, so many seeds must go without it. Its own draw alone switches it on, and
   * without it the mechanics that need it are off.
   */
  isMode?: boolean;
  /** The stock cards that show it. Each is used only if the mechanics that name it are all allowed. */
  stock?: readonly string[];
  /** The grid words that it brings. */
  words?: readonly string[];
  /** The commands that it brings, by their first word. */
  commands?: Record<string, { examples: readonly string[] }>;
} & { [H in keyof Hooks]?: (draft: D, ...args: Parameters<Hooks[H]>) => ReturnType<Hooks[H]> };

interface Active<D> {
  mechanic: Member<D>;
  weight: number;
  stream: Random | undefined;
}

export interface Choice {
  allowed: ReadonlySet<string>;
  focus: readonly string[];
}

const needsByMechanic = new WeakMap<Mechanic, string[]>();

/** Each mechanic has a draw of its own, so adding one leaves alone every seed that does not switch it on. */
export function switchedOn<D>(seed: number, all: readonly Member<D>[], { allowed, focus }: Choice): Set<string> {
  const draw = drawsByName(seed, "switch");
  const [density, half] = [
    DENSITIES[Math.floor(draw("density") * DENSITIES.length)],
    HALVES[Math.floor(draw("half") * HALVES.length)],
  ];
  const needsOf = (mechanic: Mechanic): string[] =>
    needsByMechanic.get(mechanic) ??
    (needsByMechanic.set(mechanic, withNeeds(all, mechanic.name)).get(mechanic) as string[]);
  const focused = all.filter(({ name }) => focus.includes(name)).flatMap(needsOf);
  const isDrawn = ({ name, share = 1, isMode }: Member<D>): boolean =>
    draw(name) < (isMode ? MODE_SHARE : density * share);
  const barred = [
    half,
    ...all.filter((mechanic) => mechanic.isMode && !isDrawn(mechanic)).map(({ name }) => name),
  ].filter((name) => !focused.includes(name));
  const candidates = all.filter(({ name }) => allowed.has(name));
  const drawn = candidates
    .filter(isDrawn)
    .map(needsOf)
    .filter((needs) => !needs.some((name) => barred.includes(name)));
  if (drawn.length + focused.length > 0) return new Set([...focused, ...drawn.flat()]);
  return new Set(
    needsOf(candidates.reduce((lowest, other) => (draw(other.name) < draw(lowest.name) ? other : lowest))),
  );
}

/** The mechanics that one seed switches on, each with a weight and a random stream of its own. */
export class Swarm<D> implements ActiveMechanics {
  random: Random;
  readonly words: string[];
  readonly stock: string[];
  readonly #names: Set<string>;
  readonly #active: Active<D>[];
  readonly #byHook = new Map<keyof Hooks, Active<D>[]>();

  constructor(
    private readonly seed: number,
    private readonly all: readonly Member<D>[],
    private readonly choice: Choice,
    private readonly draft: D,
  ) {
    this.random = new Random(seed, "swarm");
    this.#names = switchedOn(seed, all, choice);
    const active = all.filter(({ name }) => this.#names.has(name));
    this.words = active.flatMap(({ words = [] }) => words);
    this.stock = active.flatMap(({ stock = [] }) => stock);
    const draw = drawsByName(seed, "weight");
    this.#active = active.map((mechanic) => {
      const { name, share = 1 } = mechanic;
      const drawn = choice.focus.includes(name) ? FOCUS_WEIGHT : WEIGHTS[Math.floor(draw(name) * WEIGHTS.length)];
      // A mechanic that is seldom on weighs more, to make the most of its seeds.
      return { mechanic, weight: drawn / Math.min(1, share), stream: undefined };
    });
  }

  get examples(): string[] {
    return this.#active.flatMap(({ mechanic: { commands = {} } }) =>
      Object.values(commands).flatMap(({ examples }) => examples),
    );
  }

  on(name: string): boolean {
    return this.#names.has(name);
  }

  has(hook: keyof Hooks): boolean {
    return this.#having(hook).length > 0;
  }

  allowsStock(card: string): boolean {
    return this.all.every(({ name, stock }) => this.choice.allowed.has(name) || !stock?.includes(card));
  }

  one<H extends keyof Hooks>(hook: H, ...args: Parameters<Hooks[H]>): ReturnType<Hooks[H]> | undefined {
    const able = this.#having(hook);
    return able.length === 0 ? undefined : this.#call(this.random.weighted(able), hook, args)[0];
  }

  each<H extends keyof Hooks>(hook: H, args: Parameters<Hooks[H]>, when?: () => boolean): ReturnType<Hooks[H]>[] {
    return this.#having(hook).flatMap((active) => this.#call(active, hook, args, when));
  }

  #having(hook: keyof Hooks): Active<D>[] {
    let able = this.#byHook.get(hook);
    if (!able) {
      able = this.#active.filter(({ mechanic }) => mechanic[hook]);
      this.#byHook.set(hook, able);
    }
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
