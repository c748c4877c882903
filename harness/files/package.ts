import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// By its own name, which resolves alike from the sources, the built files and an installed copy.
const require = createRequire(import.meta.url);

export const PACKAGE: { root: string; version: string } = {
  root: dirname(require.resolve("diffrig/package.json")),
  version: require("diffrig/package.json").version,
};

/** The path of one of the files that scripts/bundle.ts builds. */
export function builtFile(name: string): string {
  return join(PACKAGE.root, "dist/bin", name);
}
