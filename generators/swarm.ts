import { Random } from "../harness/random.js";
import type { Mechanic } from "./mechanic.js";
import { MECHANICS, withNeeds } from "./registry.js";

/** Sparse seeds let one mechanic run deep; dense ones make mechanics meet. */
const DENSITIES = [0.2, 0.35, 0.5, 0.65, 0.9];
/** Whole halves of the game are left out now and then, with all that needs them. */
const HALVES = ["step", "step", "step", "step", "cards", "", "", "", "", ""];
const WEIGHTS = [1, 2, 2, 5];

type Hook = {
  [K in keyof Mechanic]-?: NonNullable<Mechanic[K]> extends (...args: never[]) => unknown ? K : never;
}[keyof Mechanic];
type Having<H extends Hook> = Mechanic & Required<Pick<Mechanic, H>>;

interface Member {
  mechanic: Mechanic;
  weight: number;
  stream: Random | undefined;
}

/** The mechanics that one seed switches on, each with a weight and a random stream of its own. */
export class Swarm {
  readonly active: Mechanic[];
  /** The stream of the mechanic whose hook is running. */
  random: Random;
  readonly #names = new Set<string>();
  readonly #members: Member[];
  readonly #having = new Map<Hook, Member[]>();

  constructor(
    private readonly seed: number,
    readonly allowed: ReadonlySet<string>,
  ) {
    const random = new Random(seed, "swarm");
    const density = random.pick(DENSITIES);
    const leftOut = random.pick(HALVES);
    const drawn = MECHANICS.filter(({ name, share = 1 }) => allowed.has(name) && random.chance(density * share));
    const kept = drawn.map(({ name }) => withNeeds(name)).filter((names) => !names.includes(leftOut));
    for (const names of kept.length > 0 ? kept : [withNeeds(random.pick([...allowed]))])
      for (const name of names) this.#names.add(name);
    this.random = random;
    this.active = MECHANICS.filter(({ name }) => this.#names.has(name));
    // A mechanic that is seldom on makes the most of its seeds.
    this.#members = this.active.map((mechanic) => ({
      mechanic,
      weight: random.pick(WEIGHTS) / Math.min(1, mechanic.share ?? 1),
      stream: undefined,
    }));
  }

  on(name: string): boolean {
    return this.#names.has(name);
  }

  /** Calls one of the active mechanics that have the hook, by weight. */
  one<H extends Hook, T>(hook: H, call: (mechanic: Having<H>) => T): T | undefined {
    const members = this.#with(hook);
    return members.length === 0 ? undefined : this.#as(this.random.weighted(members), call);
  }

  each<H extends Hook, T>(hook: H, call: (mechanic: Having<H>) => T): T[] {
    return this.#with(hook).map((member) => this.#as(member, call));
  }

  #with(hook: Hook): Member[] {
    let members = this.#having.get(hook);
    if (!members) {
      const able = ableTo(hook);
      members = this.#members.filter(({ mechanic }) => able.has(mechanic));
      this.#having.set(hook, members);
    }
    return members;
  }

  #as<H extends Hook, T>(member: Member, call: (mechanic: Having<H>) => T): T {
    const outer = this.random;
    member.stream ??= new Random(this.seed, `mechanic ${member.mechanic.name}`);
    this.random = member.stream;
    const result = call(member.mechanic as Having<H>);
    this.random = outer;
    return result;
  }
}

const able = new Map<Hook, Set<Mechanic>>();

function ableTo(hook: Hook): Set<Mechanic> {
  const mechanics = able.get(hook) ?? new Set(MECHANICS.filter((mechanic) => mechanic[hook]));
  able.set(hook, mechanics);
  return mechanics;
}
