/**
 * Usage: npm run bench -- [PART...] [--cases DIR]
 * `--cases` names a folder of grid cases for `steps` and `solver`. docs/figures.md has the method of each part.
 */

import { parseArgs } from "node:util";
import { grouping } from "./bench/grouping.js";
import { cardSequences, gridSteps } from "./bench/library.js";
import { againstFastCheck } from "./bench/peer.js";
import { againstRelease, rigMemory, startUp, throughput } from "./bench/rig.js";
import { engineMemory, scaling } from "./bench/scale.js";
import { search } from "./bench/search.js";
import { shrinking } from "./bench/shrinking.js";
import { solverSpeed } from "./bench/solver.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { cases: { type: "string" } } });
const USUAL: Record<string, () => Promise<void>> = {
  start: startUp,
  run: throughput,
  "fast-check": againstFastCheck,
  sequences: cardSequences,
  steps: () => gridSteps(values.cases),
  solver: () => solverSpeed(values.cases),
  scale: scaling,
};
// These take minutes, and run only by name.
const parts: typeof USUAL = {
  ...USUAL,
  release: againstRelease,
  "engine-memory": engineMemory,
  "rig-memory": rigMemory,
  shrinking,
  search: () => search(),
  json5: () => search("json5"),
  toml: () => search("toml"),
  groups: () => grouping(),
  "blind-groups": () => grouping("blind"),
};

const unknown = positionals.find((name) => !Object.hasOwn(parts, name));
if (unknown !== undefined) {
  console.error(`No part of the benchmark is named "${unknown}". The parts: ${Object.keys(parts).join(", ")}`);
  process.exit(2);
}
for (const name of positionals.length > 0 ? positionals : Object.keys(USUAL)) await parts[name]();
