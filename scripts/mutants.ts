/**
 * Runs a random sample of Stryker's mutants of one engine, with the rig's comparison as the only test.
 * See docs/figures.md for the method. Verdicts are kept in .cache/, so a stopped run goes on where it was.
 */
import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { percent } from "../harness/core/words.js";
import { BatchEngine } from "../harness/engines/batch-engine.js";
import { builtSpec } from "../harness/engines/spec.js";
import { readJson, writeJson } from "../harness/files/json.js";
import { Reference } from "../harness/measure/reference.js";
import { firstSeeds, generator, readArguments, requestLines } from "./common.js";
import { LIMITS, MutantJudge, NO_JAVASCRIPT, SURVIVED } from "./mutation/judge.js";
import { changeText, classesOf, type Mutant, mutantsOf } from "./mutation/sample.js";

/** Left out of the sample, as if its file were: it changes only the text for people. */
const LEFT_OUT = "detail";

const { engine, options } = readArguments("mutants", { sample: "400", seeds: "500", salt: "", only: "" });
const spec = await builtSpec(engine);
const seeds = firstSeeds(Number(options.seeds));
const trusted = new BatchEngine(spec, LIMITS);
const reference = new Reference(trusted, generator());
const cases = hash("sha1", requestLines(await Promise.all(seeds.map((seed) => reference.caseOf(seed))))).slice(0, 12);
const cache = join(engine.root, ".cache", `mutants-${engine.name}-${spec.record.fingerprint}-${cases}.json`);
const verdicts = (existsSync(cache) ? readJson(cache) : {}) as Record<string, number>;
const classes = classesOf(engine);
const judge = new MutantJudge(engine, reference);

const all = await mutantsOf(engine, options.salt);
const sample: Mutant[] = [];
for (const mutant of all.filter(({ id }) => options.only === "" || options.only.split(",").includes(id))) {
  if (sample.length >= Number(options.sample)) break;
  if (classes[mutant.id]?.class === LEFT_OUT) continue;
  verdicts[mutant.id] ??= await judge.verdict(mutant, seeds);
  writeJson(cache, verdicts);
  if (verdicts[mutant.id] !== NO_JAVASCRIPT) sample.push(mutant);
  if (verdicts[mutant.id] === SURVIVED)
    console.log(
      `${mutant.id} ${classes[mutant.id]?.class ?? "UNCLASSED"} ${mutant.file}:${mutant.line}  ${changeText(mutant)}`,
    );
}
trusted.close();

const survivors = sample
  .filter(({ id }) => verdicts[id] === SURVIVED)
  .map(({ id }) => classes[id]?.class ?? "UNCLASSED");
const killed = sample.length - survivors.length;
const byClass = [...new Set(survivors)].map((name) => `${survivors.filter((other) => other === name).length} ${name}`);
console.log(
  `${engine.name}: ${killed} of ${sample.length} mutants killed (${percent(killed, sample.length)}), sampled from ${all.length}`,
);
console.log(`Survivors: ${byClass.join(", ") || "none"}`);
process.exitCode = survivors.includes("UNCLASSED") ? 1 : 0;
