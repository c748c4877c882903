/** How often the rig's suspects name the place of a bug, on a random sample of killed mutants. See docs/figures.md. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DEFAULTS } from "../harness/core/options.js";
import { percent } from "../harness/core/words.js";
import { BatchEngine } from "../harness/engines/batch-engine.js";
import { withPool } from "../harness/engines/pool.js";
import { SourcePlaces } from "../harness/engines/source-places.js";
import { builtSpec, programOf } from "../harness/engines/spec.js";
import { benchOf } from "../harness/findings/bench.js";
import { examine } from "../harness/findings/examine.js";
import { warm } from "../harness/findings/probe.js";
import { suspicionOf } from "../harness/findings/suspects.js";
import { Reference } from "../harness/measure/reference.js";
import { firstSeeds, GAME, generator, readArguments } from "./common.js";
import { LIMITS, MutantJudge } from "./mutation/judge.js";
import { mutantsOf } from "./mutation/sample.js";

const { engine, options } = readArguments("suspects", { sample: "40", seeds: "60", salt: "suspects" });
const sound = await builtSpec(engine);
const trusted = new BatchEngine(sound, LIMITS);
const reference = new Reference(trusted, generator());
const judge = new MutantJudge(engine, reference);
const mutated = { ...sound, running: judge.copy, command: `${programOf(judge.copy)} batch` };
const rig = {
  game: GAME,
  limits: LIMITS,
  engines: [{ ...sound, record: { ...sound.record, name: "sound" } }, mutated],
};

const hits = { measured: 0, file: 0, function: 0 };
for (const mutant of await mutantsOf(engine, options.salt)) {
  if (hits.measured >= Number(options.sample)) break;
  const suspects = await judge.with(mutant, async () => {
    const found = await judge.firstDifference(firstSeeds(Number(options.seeds)));
    // A crash has its stack, and gets no suspects.
    if (!found || "fault" in found.answer) return undefined;
    return withPool({ ...rig, limits: { ...LIMITS, timeoutMs: DEFAULTS.timeout } }, undefined, async (pool) => {
      const [seen] = (await warm(pool)(await reference.caseOf(found.seed))).failures;
      const bench = benchOf(pool, {});
      return seen && (await suspicionOf(bench, [(await examine(bench, seen)).failure], engine.name)).suspects;
    });
  });
  if (!suspects) continue;
  const { file, line } = new SourcePlaces(sound).of(
    pathToFileURL(join(engine.root, engine.code, mutant.file)).href,
    mutant.offset,
  );
  const fileRank = [...new Set(suspects.map((suspect) => suspect.file))].indexOf(file);
  const rank = suspects.findIndex(
    (suspect) => suspect.file === file && suspect.lines[0] <= line && line <= suspect.lines[1],
  );
  hits.measured++;
  hits.file += Number(fileRank >= 0 && fileRank < 3);
  hits.function += Number(rank >= 0);
  console.log(`${mutant.id} ${file}:${line}  file: ${fileRank + 1 || "-"}  function: ${rank + 1 || "-"}`);
}
trusted.close();
console.log(
  `${engine.name}, ${hits.measured} killed mutants: the file is among the first 3 for ${percent(hits.file, hits.measured)}, and the function among the first 5 for ${percent(hits.function, hits.measured)}`,
);
