import type { Game, Observation } from "./game.js";

/** Counts by key, such as "mechanic/push", "pair/pull/push" or "event/Damaged". Tallies add up across shards. */
export type Tally = Record<string, number>;

/** The same, on its way to a tally. An object with thousands of keys is slow to build and to send to another thread. */
export type Counts = Map<string, number>;

function pairKey(first: string, second: string): string {
  return first < second ? `pair/${first}/${second}` : `pair/${second}/${first}`;
}

/** How often one name was seen. For a mechanic, also how often with each that was first seen before it. */
interface Seen {
  name: string;
  place: number;
  count: number;
  withEarlier: number[];
}

/** Counts what cases reach. A case has about a thousand things to count, so their keys are made only at the end. */
export class Counter {
  readonly #totals: Counts = new Map();
  readonly #byKind = new Map<string, Map<string, Seen>>();

  add(observations: readonly Observation[]): this {
    const total = (key: string): unknown => this.#totals.set(key, (this.#totals.get(key) ?? 0) + 1);
    total("cases");
    for (const { mechanics, tags, outcome } of observations) {
      if (outcome) total(outcome);
      for (const kind of Object.keys(tags)) this.#count(kind, tags[kind]);
      const fired = this.#count("mechanic", mechanics);
      for (const later of fired) for (const { place } of fired) if (place < later.place) later.withEarlier[place]++;
    }
    const lastPlayed = observations.findLastIndex(({ over }) => !over);
    if (lastPlayed + 2 <= (observations.length * 2) / 3) total("ended early");
    return this;
  }

  get counts(): Counts {
    const counts = new Map(this.#totals);
    for (const [kind, byName] of this.#byKind) {
      const all = [...byName.values()];
      for (const { name, count, withEarlier } of all) {
        counts.set(`${kind}/${name}`, count);
        for (const [place, both] of withEarlier.entries())
          if (both > 0) counts.set(pairKey(name, all[place].name), both);
      }
    }
    return counts;
  }

  #count(kind: string, names: Iterable<string>): Seen[] {
    const byName = this.#byKind.get(kind) ?? new Map<string, Seen>();
    if (byName.size === 0) this.#byKind.set(kind, byName);
    const counted: Seen[] = [];
    for (const given of names) {
      const name = String(given);
      let seen = byName.get(name);
      if (!seen) {
        const place = byName.size;
        seen = { name, place, count: 0, withEarlier: Array(kind === "mechanic" ? place : 0).fill(0) };
        byName.set(name, seen);
      }
      seen.count++;
      counted.push(seen);
    }
    return counted;
  }
}

/** Adds the counts to the tally, and returns that. */
export function addCounts(sum: Tally, more: Iterable<[key: string, count: number]>): Tally {
  for (const [key, count] of more) sum[key] = (sum[key] ?? 0) + count;
  return sum;
}

export interface PairCount {
  mechanics: [string, string];
  count: number;
  /** Why it cannot occur. */
  impossible?: string;
}

export interface ReachReport {
  cases: number;
  /** Those that are not malformed on purpose. */
  commands: number;
  refused: number;
  /** Games that were over for good before their script's last third. */
  endedEarly: number;
  /** By kind, `mechanic` first, then by name. */
  counts: Record<string, Record<string, number>>;
  never: Record<string, string[]>;
  pairs: PairCount[];
}

export function reachReport({ mechanics = [], reach }: Game<unknown>, tally: Tally): ReachReport {
  const names = mechanics.map(({ name }) => name);
  const kinds = Object.entries({ mechanic: names, ...reach?.tags });
  const at = (key: string): number => tally[key] ?? 0;
  const fired = new Set(names.filter((name) => at(`mechanic/${name}`) > 0));
  return {
    cases: at("cases"),
    commands: at("accepted") + at("refused"),
    refused: at("refused"),
    endedEarly: at("ended early"),
    counts: Object.fromEntries(
      kinds.map(([kind, all]) => [kind, Object.fromEntries(all.map((name) => [name, at(`${kind}/${name}`)]))]),
    ),
    never: Object.fromEntries(kinds.map(([kind, all]) => [kind, all.filter((name) => at(`${kind}/${name}`) === 0)])),
    pairs: names.flatMap((first, i) =>
      names.slice(i + 1).map((second): PairCount => {
        const count = fired.has(first) && fired.has(second) ? at(pairKey(first, second)) : 0;
        return { mechanics: [first, second], count, impossible: reach?.impossible?.(first, second) };
      }),
    ),
  };
}
