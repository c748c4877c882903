/** Scores an engine's branches by how well running them tells failing cases from those that agree. */
import type { AnyCase } from "../core/case.js";
import { sumOf } from "../core/figures.js";

/** A bug may need a second or a third turn of a loop. Higher counts are a matter of the case. */
const MOST_TURNS = 3;

/** A case whose last command fails or agrees. */
export interface Sample {
  case: AnyCase;
  fails: boolean;
}

export interface Run {
  fails: boolean;
  /** How often each branch ran. The case without its last command is run too, and the difference is that command's share. */
  whole: Map<number, number>;
  before: Map<number, number>;
}

/** The branches of the first run, the most suspect first. Each is judged by the whole case and by its last command alike. */
export function scoredBranches(runs: readonly Run[]): [branch: number, score: number][] {
  return Array.from(runs[0]?.whole.keys() ?? [], (branch): [number, number] => {
    const inCase = runs.map(({ whole }) => whole.get(branch) ?? 0);
    const inCommand = runs.map(({ before }, i) => inCase[i] - (before.get(branch) ?? 0));
    return [branch, sumOf([inCase, inCommand], (counts) => ochiai(runs, counts)) / 2];
  }).sort(([, x], [, y]) => y - x);
}

/** Ochiai's score: 1 if the branch runs in every failing run, and less often in every other. */
function ochiai(runs: readonly Run[], counts: readonly number[]): number {
  const failing = counts.filter((_, i) => runs[i].fails);
  const least = Math.max(1, Math.min(MOST_TURNS, ...failing));
  const reaching = (among: readonly number[]): number => among.filter((count) => count >= least).length;
  return reaching(failing) / Math.sqrt(failing.length * reaching(counts)) || 0;
}
