/**
 * Runs a random sample of Stryker's mutants of one engine, with the rig's comparison as the only test.
 * Usage: npm run mutants -- a|b [--sample 400] [--seeds 500] [--salt TEXT] [--only ID,ID]
 * See docs/figures.md for the method. Verdicts are kept in .cache/, so a stopped run goes on where it was.
 */
import { hash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { clip, percent } from "../harness/core/words.js";
import { BatchEngine } from "../harness/engines/batch-engine.js";
import { copyEngine } from "../harness/engines/bugs.js";
import { DEFAULT_LIMITS, type Limits } from "../harness/engines/engine.js";
import { builtSpec, startCommand } from "../harness/engines/spec.js";
import { readJson, writeJson } from "../harness/files/json.js";
import { Reference } from "../harness/measure/reference.js";
import { ENGINES } from "../spellgrid/engines.js";
import { firstSeeds, generator, requestLines } from "./common.js";
import { type Mutant, mutantsOf } from "./mutation/sample.js";

/** A mutant that loops is ended by its CPU time, which load cannot change. One that stalls must do so twice. */
const CPU_SECONDS = 10;
const FIRST_TIMEOUT_MS = 20_000;
const LIMITS = { ...DEFAULT_LIMITS, timeoutMs: 30_000 };
/** Left out of the sample, as if its file were: it changes only the text for people. */
const LEFT_OUT = "detail";

/** The seed that killed it; 0 if it survived; -1 if it is no valid JavaScript. */
type Verdicts = Record<string, number>;
type Classes = Record<string, { class: string; reason: string }>;

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sample: text, seeds: text, salt: text, only: text },
});
const [side] = positionals;
if (side !== "a" && side !== "b") {
  console.error("Usage: npm run mutants -- a|b [--sample 400] [--seeds 500] [--salt TEXT] [--only ID,ID]");
  process.exit(2);
}

const engine = ENGINES[side];
const spec = await builtSpec(engine);
const seeds = firstSeeds(Number(values.seeds ?? 500));
const trusted = new BatchEngine(spec.command, LIMITS);
const reference = new Reference(trusted, generator());
const cases = hash("sha1", requestLines(seeds.map((seed) => reference.caseOf(seed)))).slice(0, 12);
const cache = join(engine.root, ".cache", `mutants-${side}-${spec.record.fingerprint}-${cases}.json`);
const verdicts = (existsSync(cache) ? readJson(cache) : {}) as Verdicts;
const classFile = join(engine.root, engine.bugs, "mutants.json");
const classes = (existsSync(classFile) ? readJson(classFile) : {}) as Classes;
const copy = copyEngine(engine);

async function judge(mutant: Mutant): Promise<number> {
  const path = join(copy.root, copy.code, mutant.file);
  const sound = readFileSync(path);
  writeFileSync(path, mutant.source());
  const attempt = (limits: Limits): ReturnType<Reference["firstDifference"]> => {
    const tested = new BatchEngine(
      `ulimit -t ${CPU_SECONDS}; NODE_OPTIONS=--max-old-space-size=600 ${startCommand(copy)} batch`,
      limits,
    );
    return reference.firstDifference(tested, seeds).finally(() => tested.close());
  };
  let found = await attempt({ ...LIMITS, timeoutMs: FIRST_TIMEOUT_MS });
  if (found && "fault" in found.answer && found.answer.fault === "hang") found = await attempt(LIMITS);
  writeFileSync(path, sound);
  const unparsable = found && "fault" in found.answer && /^SyntaxError: (?!.*JSON)/m.test(found.answer.stderr);
  return unparsable ? -1 : (found?.seed ?? 0);
}

const all = await mutantsOf(engine, values.salt ?? "");
const sample: Mutant[] = [];
for (const mutant of all.filter(({ id }) => values.only?.split(",").includes(id) ?? true)) {
  if (sample.length >= Number(values.sample ?? 400)) break;
  if (classes[mutant.id]?.class === LEFT_OUT) continue;
  verdicts[mutant.id] ??= await judge(mutant);
  writeJson(cache, verdicts);
  if (verdicts[mutant.id] < 0) continue;
  sample.push(mutant);
  if (verdicts[mutant.id] > 0) continue;
  const brief = (code: string): string => clip(code.replace(/\s+/g, " "), 110);
  console.log(
    `${mutant.id} ${classes[mutant.id]?.class ?? "UNCLASSED"} ${mutant.file}:${mutant.line}  ${brief(mutant.original)}  =>  ${brief(mutant.replacement)}`,
  );
}
trusted.close();

const survivors = sample.filter(({ id }) => verdicts[id] === 0).map(({ id }) => classes[id]?.class ?? "UNCLASSED");
const killed = sample.length - survivors.length;
const byClass = [...new Set(survivors)].map((name) => `${survivors.filter((other) => other === name).length} ${name}`);
console.log(
  `${engine.name}: ${killed} of ${sample.length} mutants killed (${percent(killed, sample.length)}), sampled from ${all.length}`,
);
console.log(`Survivors: ${byClass.join(", ") || "none"}`);
process.exitCode = survivors.includes("UNCLASSED") ? 1 : 0;
