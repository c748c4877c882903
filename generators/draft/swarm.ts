import type { Mechanic } from "../../harness/core/game.js";
import { withNeeds } from "../../harness/core/mechanics.js";
import { drawsByName, Random } from "../../harness/core/random.js";
import type { MechanicName } from "../names.js";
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
export type Member<D> = Omit<Mechanic, "needs"> & {
  /** Mechanics that must be on for this one to fire. */
  needs?: readonly MechanicName[];
  /** Scales the chance that a seed switches it on; default 1. */
  share?: number;
  /**
   * It changes the rules for the whole level, and a large share of the seeds must go without it. Its own draw alone switches it on, and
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

/** A mechanic with its defaults filled in. All have one shape, which makes them several times quicker to read. */
interface Profile<D> {
  mechanic: Member<D>;
  name: string;
  share: number;
  isMode: boolean;
  /** Its own name, and those of all that it needs. */
  needs: string[];
  words: readonly string[];
  stock: readonly string[];
  members: ReadonlySet<string>;
}

interface Active<D> {
  profile: Profile<D>;
  weight: number;
  stream: Random | undefined;
}

export interface Choice {
  allowed: ReadonlySet<string>;
  focus: readonly string[];
}

const profilesByList = new WeakMap<object, unknown>();

function profilesOf<D>(all: readonly Member<D>[]): Profile<D>[] {
  const profiles =
    (profilesByList.get(all) as Profile<D>[] | undefined) ??
    all.map((mechanic) => {
      const { name, share = 1, isMode = false, words = [], stock = [] } = mechanic;
      return {
        mechanic,
        name,
        share,
        isMode,
        needs: withNeeds(all, name),
        words,
        stock,
        members: new Set(Object.keys(mechanic)),
      };
    });
  profilesByList.set(all, profiles);
  return profiles;
}

/** Each mechanic has a draw of its own, so adding one leaves alone every seed that does not switch it on. */
function switchedOn<D>(seed: number, all: readonly Profile<D>[], { allowed, focus }: Choice): Set<string> {
  const draw = drawsByName(seed, "switch");
  const density = DENSITIES[Math.floor(draw("density") * DENSITIES.length)];
  const half = HALVES[Math.floor(draw("half") * HALVES.length)];
  const on = new Set(all.filter(({ name }) => focus.includes(name)).flatMap(({ needs }) => needs));
  const isDrawn = ({ name, share, isMode }: Profile<D>): boolean =>
    draw(name) < (isMode ? MODE_SHARE : density * share);
  const barred = [half, ...all.filter((one) => one.isMode && !isDrawn(one)).map(({ name }) => name)].filter(
    (name) => !on.has(name),
  );
  const candidates = all.filter(({ name }) => allowed.has(name));
  for (const one of candidates)
    if (isDrawn(one) && !barred.some((name) => one.needs.includes(name))) for (const name of one.needs) on.add(name);
  if (on.size > 0) return on;
  return new Set(candidates.reduce((lowest, other) => (draw(other.name) < draw(lowest.name) ? other : lowest)).needs);
}

/** The mechanics that one seed switches on, each with a weight and a random stream of its own. */
export class Swarm<D> implements ActiveMechanics {
  random: Random;
  readonly words: string[] = [];
  readonly stock: string[] = [];
  readonly #all: Profile<D>[];
  readonly #names: Set<string>;
  readonly #active: Active<D>[] = [];
  readonly #byHook = new Map<keyof Hooks, Active<D>[]>();

  constructor(
    private readonly seed: number,
    all: readonly Member<D>[],
    private readonly choice: Choice,
    private readonly draft: D,
  ) {
    this.random = new Random(seed, "swarm");
    this.#all = profilesOf(all);
    this.#names = switchedOn(seed, this.#all, choice);
    const draw = drawsByName(seed, "weight");
    for (const profile of this.#all.filter(({ name }) => this.#names.has(name))) {
      const { name, share, words, stock } = profile;
      const drawn = choice.focus.includes(name) ? FOCUS_WEIGHT : WEIGHTS[Math.floor(draw(name) * WEIGHTS.length)];
      // A mechanic that is seldom on weighs more, to make the most of its seeds.
      this.#active.push({ profile, weight: drawn / Math.min(1, share), stream: undefined });
      this.words.push(...words);
      this.stock.push(...stock);
    }
  }

  get examples(): string[] {
    return this.#active.flatMap(({ profile }) =>
      Object.values(profile.mechanic.commands ?? {}).flatMap(({ examples }) => examples),
    );
  }

  on(name: MechanicName): boolean {
    return this.#names.has(name);
  }

  has(hook: keyof Hooks): boolean {
    return this.#having(hook).length > 0;
  }

  allowsStock(card: string): boolean {
    return this.#all.every(({ name, stock }) => this.choice.allowed.has(name) || !stock.includes(card));
  }

  one<H extends keyof Hooks>(hook: H, ...args: Parameters<Hooks[H]>): ReturnType<Hooks[H]> | undefined {
    const able = this.#having(hook);
    return able.length === 0 ? undefined : this.#call(this.random.weighted(able), hook, args)[0];
  }

  each<H extends keyof Hooks>(hook: H, args: Parameters<Hooks[H]>, when?: () => boolean): ReturnType<Hooks[H]>[] {
    const results: ReturnType<Hooks[H]>[] = [];
    for (const active of this.#having(hook)) results.push(...this.#call(active, hook, args, when));
    return results;
  }

  #having(hook: keyof Hooks): Active<D>[] {
    let able = this.#byHook.get(hook);
    if (!able) {
      able = this.#active.filter(({ profile }) => profile.members.has(hook));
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
    active.stream ??= new Random(this.seed, `mechanic ${active.profile.name}`);
    this.random = active.stream;
    const run = active.profile.mechanic[hook] as unknown as (
      draft: D,
      ...args: Parameters<Hooks[H]>
    ) => ReturnType<Hooks[H]>;
    const results = !when || when() ? [run(this.draft, ...args)] : [];
    this.random = outer;
    return results;
  }
}
