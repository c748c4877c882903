import type { BuiltEngine } from "../harness/core/game.js";
import { PACKAGE } from "../harness/files/package.js";

function engineAt(side: string): BuiltEngine {
  return {
    name: `engine-${side}`,
    root: PACKAGE.root,
    code: `engine-${side}/dist`,
    bugs: `engine-${side}/bugs`,
    entry: `engine-${side}/dist/cli.js`,
    bundle: `engine-${side}/dist/cli.bundle.mjs`,
    build: `npm run build:${side}`,
    sources: `engine-${side}/src`,
  };
}

export const ENGINES = { a: engineAt("a"), b: engineAt("b") };
export type Side = keyof typeof ENGINES;

/** CMD-1. */
export function skips(line: string): boolean {
  return /^\s*(#|$)/.test(line);
}
