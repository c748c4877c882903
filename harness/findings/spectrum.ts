/** Scores an engine's branches by how well running them tells failing cases from those that agree, and the rules by those branches. */
import type { AnyCase } from "../core/case.js";
import { sumOf } from "../core/figures.js";
import type { Rule } from "../core/game.js";

/** A bug may need a second or a third turn of a loop. Higher counts are a matter of the case. */
const MOST_TURNS = 3;
/** This many of the most suspect branches vote for rules, and a vote falls with this power of a branch's score. */
const VOTING = { branches: 10, power: 4 };

export interface Sample {
  case: AnyCase;
  fails: boolean;
  /** For a case of the spec: the rules that it shows. */
  rules?: readonly Rule[];
}

export interface Run extends Sample {
  /** How often each branch ran. */
  counts: Map<number, number>;
}

export type Scored = [branch: number, score: number][];
/** By a rule's id, from 0 to 1. */
export type Votes = Map<string, number>;

/** The branches of the first run, the most suspect first. */
export function scoredBranches(all: readonly Run[]): Scored {
  // A case of the spec may fail through another bug.
  const runs = all.filter(({ fails, rules }) => !(fails && rules));
  const failing = runs.filter(({ fails }) => fails);
  return Array.from(runs[0]?.counts.keys() ?? [], (branch): Scored[0] => {
    const least = Math.max(1, Math.min(MOST_TURNS, ...failing.map(({ counts }) => counts.get(branch) ?? 0)));
    const reaching = (among: Run[]): number => sumOf(among, ({ counts }) => Number((counts.get(branch) ?? 0) >= least));
    // Ochiai's score: 1 if it runs that often in every failing case, and in no other.
    return [branch, reaching(failing) / Math.sqrt(failing.length * reaching(runs))];
  }).sort(([, x], [, y]) => y - x);
}

/** Whether a branch scores better than one that every case runs. */
export function isTelling([, score]: Scored[0], all: readonly Run[]): boolean {
  const runs = all.filter(({ fails, rules }) => !(fails && rules));
  return score ** 2 * runs.length > runs.filter(({ fails }) => fails).length + 1e-6;
}

/** Two ballots: the rules whose cases run the suspect branches, and the rules whose cases run them and fail. */
export function votesOf(runs: readonly Run[], scored: Scored): Votes[] {
  const ofSpec = runs.filter(({ rules }) => rules);
  const tally = (among: Run[]): Votes => {
    const cases: Votes = new Map();
    for (const { id } of among.flatMap(({ rules = [] }) => rules)) cases.set(id, (cases.get(id) ?? 0) + 1);
    return cases;
  };
  const all = tally(ofSpec);
  return [ofSpec, ofSpec.filter(({ fails }) => fails)].map((voters) => {
    const votes: Votes = new Map();
    for (const [branch, score] of scored.slice(0, VOTING.branches)) {
      const running = voters.filter(({ counts }) => counts.has(branch));
      for (const [id, cases] of tally(running)) {
        const share = cases / Math.sqrt(running.length * (all.get(id) ?? 1));
        votes.set(id, (votes.get(id) ?? 0) + score ** VOTING.power * share);
      }
    }
    return votes;
  });
}
