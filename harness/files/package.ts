import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

// By its own name, which resolves alike from the sources, the built files and an installed copy.
const require = createRequire(import.meta.url);

export const PACKAGE: { root: string; version: string } = {
  root: dirname(require.resolve("diffrig/package.json")),
  version: require("diffrig/package.json").version,
};

/** A folder for what the rig keeps between runs to save time. */
export function cacheFolder(name: string): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "diffrig", name);
}

/** The path of one of the files that scripts/bundle.ts builds. */
export function builtFile(name: string): string {
  return join(PACKAGE.root, "dist/bin", name);
}
