import { both } from "../case.js";
import { PACKAGE } from "../files/package.js";
import type { BuiltEngine } from "../game.js";

export const ENGINES = both(
  (side): BuiltEngine => ({
    name: `engine-${side}`,
    root: PACKAGE.root,
    code: `engine-${side}/dist`,
    bugs: `engine-${side}/bugs`,
    entry: `engine-${side}/dist/cli.js`,
  }),
);

/** CMD-1. */
export function skips(line: string): boolean {
  return /^\s*(#|$)/.test(line);
}
