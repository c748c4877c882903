import type { Game, Observation } from "./game.js";

/** Counts by key, such as "mechanic/push", "pair/pull/push" or "event/Damaged". Tallies add up across shards. */
export type Tally = Record<string, number>;

/** A seed has about a thousand keys to count, and one that is made anew must be hashed anew. */
const keys = new Map<string, Map<string, string>>();

function keyOf(kind: string, name: string): string {
  const ofKind = keys.get(kind) ?? new Map<string, string>();
  if (!ofKind.has(name)) keys.set(kind, ofKind.set(name, `${kind}/${name}`));
  return ofKind.get(name) as string;
}

function pairKey(first: string, second: string): string {
  return first < second ? keyOf(keyOf("pair", first), second) : keyOf(keyOf("pair", second), first);
}

/** Counts one case. */
export function addToTally(tally: Tally, observations: readonly Observation[]): void {
  const add = (key: string): void => {
    tally[key] = (tally[key] ?? 0) + 1;
  };
  add("cases");
  for (const { mechanics, tags, outcome } of observations) {
    if (outcome) add(outcome);
    for (const [kind, names] of Object.entries(tags)) for (const name of names) add(keyOf(kind, name));
    for (const [i, mechanic] of mechanics.entries()) {
      add(keyOf("mechanic", mechanic));
      for (let j = 0; j < i; j++) add(pairKey(mechanics[j], mechanic));
    }
  }
  const lastPlayed = observations.findLastIndex(({ over }) => !over);
  if (lastPlayed + 2 <= (observations.length * 2) / 3) add("ended early");
}

/** Adds the second to the first, and returns that. */
export function addTally(sum: Tally, more: Tally): Tally {
  for (const key of Object.keys(more)) sum[key] = (sum[key] ?? 0) + more[key];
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
        const count = at(pairKey(first, second));
        return { mechanics: [first, second], count, impossible: reach?.impossible?.(first, second) };
      }),
    ),
  };
}
