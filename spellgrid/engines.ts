import { both } from "../harness/core/case.js";
import type { BuiltEngine } from "../harness/core/game.js";
import { PACKAGE } from "../harness/files/package.js";

export const ENGINES = both(
  (side): BuiltEngine => ({
    name: `engine-${side}`,
    root: PACKAGE.root,
    code: `engine-${side}/dist`,
    bugs: `engine-${side}/bugs`,
    entry: `engine-${side}/dist/cli.js`,
    bundle: `engine-${side}/dist/cli.bundle.mjs`,
  }),
);

/** CMD-1. */
export function skips(line: string): boolean {
  return /^\s*(#|$)/.test(line);
}
