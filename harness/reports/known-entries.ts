/** What became of each known divergence in a run: the entries of its file, and the game's `known` rules. */
import type { Group, Result } from "../core/result.js";

export interface KnownEntry {
  reason: string;
  isRule: boolean;
  until?: string;
  /** Whether it can excuse a finding. */
  isInForce: boolean;
  /** Whether it has covered any difference. A case with two known ones stands under the first alone. */
  hasMatched: boolean;
  /** The group that stands under its reason. */
  group?: Group;
}

export function knownEntries({ known, plan, groups, excuses = [], rulesMatched = [] }: Result): KnownEntry[] {
  const entry = (reason: string, isRule: boolean, isInForce: boolean, until?: string): KnownEntry => {
    const group = isInForce ? groups.find((one) => one.known === reason) : undefined;
    const hasMatched = isInForce && (group !== undefined || rulesMatched.includes(reason));
    return { reason, isRule, until, isInForce, hasMatched, group };
  };
  const canExcuse = (reason: string): boolean =>
    excuses.some((one) => one.reason === reason && (one.match || one.witnesses.length > 0));
  const filed = known.map(({ reason, until, expired }) => entry(reason, false, !expired && canExcuse(reason), until));
  const distinct = new Map(filed.map((one) => [`${one.reason} ${one.until}`, one]));
  return [...distinct.values(), ...(plan.rules ?? []).map((reason) => entry(reason, true, true))];
}

export function knownNotices(result: Result): string[] {
  const { known } = result;
  const idle = knownEntries(result).filter(({ isInForce, hasMatched }) => isInForce && !hasMatched);
  return [
    ...idle.map(
      ({ reason, isRule }) =>
        `A known ${isRule ? "rule of the game" : "divergence"} matched nothing in this run: ${reason}`,
    ),
    ...known.flatMap(({ reason, witness, gone }) =>
      gone ? `A known divergence has gone: ${reason} (${witness} no longer fails)` : [],
    ),
    ...known.flatMap(({ reason, lapsed }) =>
      lapsed ? `A known divergence excuses nothing now: ${reason} (${lapsed})` : [],
    ),
  ];
}
