export interface SeedRange {
  first: number;
  last: number;
}

/** A range, or a list of ranges that lie within it, ascending and apart. */
export interface Seeds extends SeedRange {
  ranges?: SeedRange[];
}

/** `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

export const WHOLE: Shard = { index: 1, count: 1 };
export const SEEDS_A_NIGHT = 9_999_999;

/** The night of 2026-12-25 starts at seed 202612250000001, so a seed tells its date. */
export function nightlySeeds(date: string, seeds: number): Seeds {
  const base = Number(date.replaceAll("-", "")) * (SEEDS_A_NIGHT + 1);
  return { first: base + 1, last: base + seeds };
}

/** The date of the night that these seeds are of, if any. */
export function nightOf({ first }: Seeds): string | undefined {
  return /^(\d{4})(\d\d)(\d\d)0000001$/.exec(String(first))?.slice(1).join("-");
}

/** The seeds of all these ranges, each once. */
export function unionOf(given: readonly SeedRange[]): Seeds {
  const ranges: SeedRange[] = [];
  for (const { first, last } of given.toSorted((x, y) => x.first - y.first)) {
    const previous = ranges.at(-1);
    if (previous && first <= previous.last + 1) previous.last = Math.max(previous.last, last);
    else ranges.push({ first, last });
  }
  return ranges.length === 1 ? ranges[0] : { first: ranges[0].first, last: ranges[ranges.length - 1].last, ranges };
}

/** Shards take the seeds in turn, so each covers the low seeds first. `skipped` of the shard's seeds are left out. */
export function* seedsOf(seeds: Seeds, { index, count }: Shard = WHOLE, skipped = 0): Generator<number> {
  let offset = index - 1 + skipped * count;
  for (const { first, last } of seeds.ranges ?? [seeds]) {
    for (; first + offset <= last; offset += count) yield first + offset;
    offset -= last - first + 1;
  }
}

export function seedCount(seeds: Seeds, { index, count }: Shard = WHOLE): number {
  const all = (seeds.ranges ?? [seeds]).reduce((sum, { first, last }) => sum + last - first + 1, 0);
  return Math.max(0, Math.ceil((all + 1 - index) / count));
}

export function seedsText(seeds: Seeds): string {
  const text = ({ first, last }: SeedRange): string =>
    first === last && seeds.ranges ? `${first}` : `${first}..${last}`;
  return (seeds.ranges ?? [seeds]).map(text).join(",");
}
