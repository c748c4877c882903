/** What became of each known divergence in a run: the entries of its file, and the game's `known` rules. */
import { sumOf } from "../core/figures.js";
import type { Group, Result } from "../core/result.js";

export interface KnownEntry {
  reason: string;
  isRule: boolean;
  until?: string;
  /** Whether it can excuse a finding. */
  isInForce: boolean;
  /** The group that stands under its reason. */
  group?: Group;
  findings: number;
}

export function knownEntries({ known, plan, groups, excuses = [] }: Result): KnownEntry[] {
  const entry = (reason: string, isRule: boolean, until?: string): KnownEntry => {
    const own = groups.filter((group) => group.known === reason);
    const canExcuse = excuses.some((one) => one.reason === reason && (one.match || one.witnesses.length > 0));
    const findings = sumOf(own, ({ count }) => count);
    return { reason, isRule, until, isInForce: isRule || canExcuse, group: own[0], findings };
  };
  const filed = new Map(known.map(({ reason, until }) => [`${reason} ${until}`, entry(reason, false, until)]));
  return [...filed.values(), ...(plan.rules ?? []).map((reason) => entry(reason, true))];
}

/** A case with two known differences stands under the first, so for an entry of the file this is all that can be said. */
export function knownNotices(result: Result): string[] {
  const { known, rulesMatched = [] } = result;
  const idle = knownEntries(result).filter(({ isInForce, findings }) => isInForce && findings === 0);
  return [
    ...idle.flatMap(({ reason, isRule }) => {
      if (!isRule) return `No finding of this run stands under a known divergence: ${reason}`;
      return rulesMatched.includes(reason) ? [] : `A known rule of the game matched nothing in this run: ${reason}`;
    }),
    ...known.flatMap(({ reason, witness, gone }) =>
      gone ? `A known divergence has gone: ${reason} (${witness} no longer fails)` : [],
    ),
    ...known.flatMap(({ reason, lapsed }) =>
      lapsed ? `A known divergence excuses nothing now: ${reason} (${lapsed})` : [],
    ),
  ];
}
