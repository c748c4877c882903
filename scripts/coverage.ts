/**
 * The share of the branches in an engine's rules code that generated cases take.
 * Usage: npm run coverage -- a|b [SEEDS]
 */
import { join } from "node:path";
import { execa } from "execa";
import { scratchFolder } from "../harness/engines/reaper.js";
import { ENGINES } from "../spellgrid/engines.js";
import { firstSeeds, generator, requestLines } from "./common.js";
import { scopeOf } from "./mutation/sample.js";

const [side, seeds = "10000"] = process.argv.slice(2);
if (side !== "a" && side !== "b") {
  console.error("Usage: npm run coverage -- a|b [SEEDS]");
  process.exit(2);
}

const engine = ENGINES[side];
const files = scopeOf(engine).rules.flatMap((file) => ["--include", join(engine.code, file)]);
const c8 = ["--temp-directory", scratchFolder(), "--exclude", "none", ...files];
const options = { cwd: engine.root, preferLocal: true, stderr: "inherit" } as const;
const input = requestLines(firstSeeds(Number(seeds)).map(generator()));
await execa("c8", [...c8, "--reporter", "none", process.execPath, engine.entry, "batch"], {
  ...options,
  input,
  stdout: "ignore",
});
await execa("c8", ["report", ...c8, "--reporter", "text", "--reporter", "text-summary"], {
  ...options,
  stdout: "inherit",
});
