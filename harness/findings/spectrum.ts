import type { Sample } from "./samples.js";

export interface Run extends Omit<Sample, "case"> {
  /** How often each branch ran. The case without its last command is run too, and the difference is that command's share. */
  whole: Map<number, number>;
  before: Map<number, number>;
}

/** Ochiai's score: 1 for a test that holds in every failing run and in no other. */
function ochiai(runs: readonly Run[], holds: (run: Run) => boolean): number {
  const covering = runs.filter(holds);
  const failing = (among: readonly Run[]): number => among.filter(({ fails }) => fails).length;
  return failing(covering) / Math.sqrt(failing(runs) * covering.length) || 0;
}

export function scoredBranches(runs: readonly Run[]): [branch: number, score: number][] {
  return Array.from(runs[0]?.whole.keys() ?? [], (branch): [number, number] => [
    branch,
    Math.max(
      ochiai(runs, ({ whole }) => whole.has(branch)),
      ochiai(runs, ({ whole, before }) => (whole.get(branch) ?? 0) > (before.get(branch) ?? 0)),
    ),
  ]).sort(([, x], [, y]) => y - x);
}
