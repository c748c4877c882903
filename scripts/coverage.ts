/** The share of the branches in an engine's rules code that generated cases take. */
import { join } from "node:path";
import { execa } from "execa";
import { scratchFolder } from "../harness/engines/reaper.js";
import { firstCases, readArguments, requestLines } from "./common.js";
import { scopeOf } from "./mutation/sample.js";

const {
  engine,
  options: { seeds },
} = readArguments("coverage", { seeds: "10000" });
const files = scopeOf(engine).rules.flatMap((file) => ["--include", join(engine.code, file)]);
const c8 = ["--temp-directory", scratchFolder(), "--exclude", "none", ...files];
const options = { cwd: engine.root, preferLocal: true, stderr: "inherit" } as const;
const input = requestLines(await firstCases(Number(seeds)));
await execa("c8", [...c8, "--reporter", "none", process.execPath, engine.entry, "batch"], {
  ...options,
  input,
  stdout: "ignore",
});
await execa("c8", ["report", ...c8, "--reporter", "text", "--reporter", "text-summary"], {
  ...options,
  stdout: "inherit",
});
