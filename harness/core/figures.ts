import type { Answer, AnyCase } from "./case.js";
import type { Cause } from "./failure.js";

/** What `diffrig power` measures. */

export interface BugPower {
  bug: string;
  engine: string;
  rule: string;
  tier?: string;
  /** For each start; null if the bug was not found. */
  seeds: (number | null)[];
  /** Of the first start's finding. */
  shrunk?: {
    commands: number;
    parts: number;
    seconds: number;
    cause: Cause;
    case: AnyCase;
    right: Answer;
    /** The ids of the rules that the rig cites for it. */
    rules: string[];
    /** Whether the suspects name its place. */
    named?: Record<"file" | "function", boolean>;
  };
}

/** One run with several bugs planted at once. */
export interface TogetherSet {
  bugs: string[];
  /** The bugs that some finding comes from, and those of them that lead no group. */
  found: string[];
  hidden: string[];
  groups: number;
  /** The examined findings, and how many of them stand under a group of their own bug. */
  findings: number;
  underOwnBug: number;
}

/** What an entry for one planted bug excuses, made from the largest group of a short run. */
export interface BugExcuses {
  bug: string;
  /** The bug's own findings on later seeds. */
  own: number;
  ownExcused: number;
  /** Other bugs' findings that are like its witnesses, with each of those bugs in a commit after the pin. */
  committed: number;
  committedExcused: number;
  /** The other bugs' findings, those that are like its witnesses, and their bugs. They are excused if they were there at the pin. */
  others: number;
  othersExcused: number;
  wronglyExcused: string[];
  /** Of its findings, in the order of their seeds. */
  causes: Cause[];
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((x, y) => x - y);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function sumOf<T>(items: readonly T[], read: (item: T) => number): number {
  return items.reduce((sum, item) => sum + read(item), 0);
}
