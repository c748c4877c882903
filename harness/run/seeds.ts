export interface SeedRange {
  first: number;
  last: number;
}

/** `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

export const WHOLE: Shard = { index: 1, count: 1 };
export const SEEDS_A_NIGHT = 9_999_999;

/** The night of 2026-12-25 starts at seed 202612250000001, so a seed tells its date. */
export function nightlySeeds(date: string, seeds: number): SeedRange {
  const base = Number(date.replaceAll("-", "")) * (SEEDS_A_NIGHT + 1);
  return { first: base + 1, last: base + seeds };
}

/** Shards take the seeds in turn, so each covers the low seeds first. */
export function* seedsOf({ first, last }: SeedRange, { index, count }: Shard = WHOLE, skipped = 0): Generator<number> {
  for (let seed = first + index - 1 + skipped * count; seed <= last; seed += count) yield seed;
}

export function seedCount({ first, last }: SeedRange, { index, count }: Shard = WHOLE): number {
  return Math.max(0, Math.ceil((last - first + 2 - index) / count));
}
