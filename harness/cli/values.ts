import { InvalidArgumentError } from "commander";
import type { SeedRange, Shard } from "../run/seeds.js";

/** Parsers of option values. Commander names the option and the value in front of their messages. */

const MOST_SEED = 999_999_999_999_999;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
/** The longest delay that a timer takes. */
const MOST_MS = 2 ** 31 - 1;

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\s*\d+\s*$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export const seed = wholeNumber(0, MOST_SEED);

function range(text: string): SeedRange | undefined {
  const ends = text.split("..");
  if (ends.length !== 2) return undefined;
  const [first, last] = ends.map(seed);
  if (first > last) throw new InvalidArgumentError("A range must not end before it starts.");
  return { first, last };
}

/** `5000` is seeds 1 to 5000. */
export function seedCountOrRange(text: string): SeedRange {
  return range(text) ?? { first: 1, last: wholeNumber(1, MOST_SEED)(text) };
}

/** `137` is that one seed. */
export function seedOrRange(text: string): SeedRange {
  return range(text) ?? { first: seed(text), last: seed(text) };
}

export function shard(text: string): Shard {
  const [index, count] = (/^(\d{1,4})\/(\d{1,4})$/.exec(text.trim()) ?? []).slice(1).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("It must be I/N with I from 1 to N, such as 2/8.");
}

/** In milliseconds. A bare number is seconds. */
export function duration(text: string): number {
  const [, number, unit = "s"] = /^(\d+(?:\.\d+)?) *(ms|s|m|h)?$/.exec(text.trim().toLowerCase()) ?? [];
  const ms = Number(number) * UNIT_MS[unit];
  if (ms <= MOST_MS) return ms;
  throw new InvalidArgumentError("It must be a time of at most 24 days, such as 500ms, 10s, 30m or 8h.");
}

export function positiveDuration(text: string): number {
  const ms = duration(text);
  if (ms > 0) return ms;
  throw new InvalidArgumentError("It must be more than 0.");
}

export function date(text: string): string {
  if (/^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text)) return text;
  throw new InvalidArgumentError("It must be a date such as 2026-12-25.");
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** Takes commas, and the option may repeat. */
export function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim())];
}
