import { badInput } from "./errors.js";
import { type SeedRange, type Seeds, type Shard, unionOf } from "./seeds.js";

/** Readers of option values, as the CLI and the library take them. The caller names the option in front of a message. */

const MOST_SEED = 999_999_999_999_999;
const MULTIPLES: Record<string, number> = { "": 1, k: 1e3, m: 1e6 };
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
/** The longest delay that a timer takes. */
const MOST_MS = 2 ** 31 - 1;

/** Takes `10k` and `1.5M` too. */
export function wholeNumber(min: number, max: number): (given: string | number) => number {
  return (given) => {
    const [, digits, multiple] = /^(\d+|\d+\.\d+(?=[km]))([km]?)$/.exec(String(given).trim().toLowerCase()) ?? [];
    const value = Math.round(Number(digits) * MULTIPLES[multiple]);
    if (value >= min && value <= max) return value;
    throw badInput(`It must be a whole number from ${min} to ${max}.`);
  };
}

export const seed = wholeNumber(0, MOST_SEED);

function range(text: string): SeedRange {
  const ends = text.split("..");
  const [first, last = first] = (ends.length === 2 ? ends : [text]).map(seed);
  if (first > last) throw badInput("A range must not end before it starts.");
  return { first, last };
}

/** `137` is that one seed, and `3,17,40..50` is a list. */
export function seedList(text: string): Seeds {
  if (/^\d{1,3}(,0\d\d)+$/.test(text.trim()))
    throw badInput("A comma starts a list of seeds. Write a count as 5000 or 5k.");
  return unionOf(text.replace(/,\s*$/, "").split(",").map(range));
}

/** As `seedList`, but a single number counts the seeds from 1. */
export function seedCountOrList(given: string | number | readonly number[] | Seeds): Seeds {
  if (typeof given === "object")
    return "first" in given
      ? unionOf((given.ranges ?? [given]).map(({ first, last }) => range(`${first}..${last}`)))
      : seedList(given.join());
  return /\.\.|,/.test(String(given)) ? seedList(String(given)) : { first: 1, last: wholeNumber(1, MOST_SEED)(given) };
}

export function shard(given: string | Shard): Shard {
  const text = typeof given === "string" ? given.trim() : `${given.index}/${given.count}`;
  const [index, count] = (/^(\d{1,4})\/(\d{1,4})$/.exec(text) ?? []).slice(1).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw badInput("It must be I/N with I from 1 to N, such as 2/8.");
}

/** Returns milliseconds. A number is milliseconds already; in text, a bare number is seconds. */
export function duration(given: string | number): number {
  const text = String(given).toLowerCase().replaceAll(" ", "") + (typeof given === "number" ? "ms" : "");
  const parts = [...(/^[\d.]+$/.test(text) ? `${text}s` : text).matchAll(/(\d+(?:\.\d+)?)(ms|s|m|h|d)|./g)];
  const ms = parts.reduce((sum, [, number, unit]) => sum + Number(number) * UNIT_MS[unit], 0);
  if (parts.length > 0 && ms <= MOST_MS) return ms;
  throw badInput("It must be a time of at most 24 days, such as 500ms, 10s, 30m or 1h30m.");
}

export function positiveDuration(given: string | number): number {
  const ms = duration(given);
  if (ms > 0) return ms;
  throw badInput("It must be more than 0.");
}

export function isDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}

export function date(text: string): string {
  if (isDate(text)) return text;
  throw badInput("It must be a date such as 2026-12-25.");
}

/** In UTC. */
export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

/** Reads an option that may be absent, and names it in the error. */
export function read<Given, T>(name: string, given: Given | undefined, reader: (given: Given) => T): T | undefined {
  try {
    return given === undefined ? undefined : reader(given);
  } catch (error) {
    throw badInput(`${name}: ${JSON.stringify(given)} is invalid. ${(error as Error).message}`);
  }
}
