/**
 * Tells whether a widening is enough. For the code of one engine that has changed since a git ref, it lists the lines
 * that no seed runs, and the mutants in the other lines that no seed kills. It exits with 1 if it lists anything.
 */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as values from "../harness/core/values.js";
import { count } from "../harness/core/words.js";
import { BatchEngine } from "../harness/engines/batch-engine.js";
import { builtSpec } from "../harness/engines/spec.js";
import { PLACES_A_FILE } from "../harness/engines/tracing/record.js";
import { countsIn, TracedEngine } from "../harness/engines/tracing/traced-engine.js";
import { Reference } from "../harness/measure/reference.js";
import { firstSeeds, GAME, generator, readArguments } from "./common.js";
import { changedLines } from "./mutation/changed-lines.js";
import { LIMITS, MutantJudge, SURVIVED } from "./mutation/judge.js";
import { changeText, classesOf, type Mutant, mutantsOf } from "./mutation/sample.js";

/** A mutant is tried only on seeds that run its code, and on at most this many. */
const SEEDS_A_MUTANT = 150;

const { engine, options } = readArguments("widened", { since: "HEAD", seeds: "1000", focus: "", time: "3m" });
const endsAt = performance.now() + values.duration(options.time);
const spec = await builtSpec(engine);
const trusted = new BatchEngine(spec, LIMITS);
const reference = new Reference(trusted, generator(options.focus ? options.focus.split(",") : undefined));
const covered = new TracedEngine({ game: GAME, engines: [spec], limits: LIMITS }, spec);
const isChanged = await changedLines(engine.root, options.since, engine.name);

interface Placed {
  mutant: Mutant;
  url: string;
  place: string;
  /** Those that run its code. */
  seeds: number[];
}

// Stryker has a mutant in every condition, block and value, so their places stand for the new code.
const placed = (await mutantsOf(engine, "")).flatMap((mutant): Placed[] => {
  const url = pathToFileURL(join(engine.root, engine.code, mutant.file)).href;
  const { file, line } = covered.places.of(url, mutant.offset);
  return isChanged(file, line) ? [{ mutant, url, place: `${file}:${line}`, seeds: [] }] : [];
});
const seeds = placed.length > 0 ? firstSeeds(Number(options.seeds)) : [];
for (const seed of seeds) {
  const counts = countsIn(await covered.trace(await reference.caseOf(seed)));
  for (const id of new Set(Array.from(counts.keys(), (branch) => Math.floor(branch / PLACES_A_FILE)))) {
    const { url, branches } = covered.file(id);
    for (const one of placed.filter((other) => other.url === url && other.seeds.length < SEEDS_A_MUTANT)) {
      const own = branches.findLastIndex(({ start, end }) => start <= one.mutant.offset && one.mutant.offset < end);
      if (counts.has(id * PLACES_A_FILE + own)) one.seeds.push(seed);
    }
  }
}
covered.close();

const byPlace = (x: string, y: string): number => x.localeCompare(y, "en", { numeric: true });
const unrun = [...new Set(placed.filter((one) => one.seeds.length === 0).map(({ place }) => place))].sort(byPlace);
console.log(`Changed lines with code that none of ${count(seeds.length, "seed")} runs: ${unrun.length}`);
for (const place of unrun) console.log(`  ${place}`);

const classes = classesOf(engine);
const judge = new MutantJudge(engine, reference);
const waiting = placed.filter(
  ({ mutant, seeds: own }) => own.length > 0 && (classes[mutant.id]?.class ?? "unreached") === "unreached",
);
const survivors: string[] = [];
let tried = 0;
for (const { mutant, place, seeds: own } of waiting) {
  if (performance.now() > endsAt) break;
  // Code that runs only as the engine loads is counted for the first seed alone.
  const killers = own.length === 1 && own[0] === 1 ? seeds.slice(0, SEEDS_A_MUTANT) : own;
  tried++;
  if ((await judge.verdict(mutant, killers)) === SURVIVED)
    survivors.push(`${place}  ${mutant.id}  ${changeText(mutant)}`);
}
trusted.close();
console.log(`Mutants in the other changed lines that no seed kills: ${survivors.length} of ${tried}`);
for (const survivor of survivors.sort(byPlace)) console.log(`  ${survivor}`);
if (tried < waiting.length) console.log(`The time was up before ${waiting.length - tried} more; --time gives more.`);
process.exitCode = unrun.length + survivors.length + waiting.length - tried > 0 ? 1 : 0;
