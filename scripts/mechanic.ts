/** Usage: npm run mechanic -- NAME. Says which steps of docs/widening.md the mechanic still lacks, and exits with 1 if any. */
import { MECHANICS } from "../generators/registry.js";
import { isTrouble } from "../harness/core/errors.js";
import { indent } from "../harness/core/words.js";
import { EngineChoices } from "../harness/engines/resolve.js";
import { buildIfStale } from "../harness/engines/stale.js";
import { everyPlantedBug } from "../harness/measure/planted.js";
import { measureReach } from "../harness/measure/reach.js";
import { gapsText } from "../harness/reports/reach.js";
import { plainSeeds } from "../harness/run/sources.js";
import { firstSeeds, GAME, generator } from "./common.js";
import { STEPS, type Subject } from "./mechanic/steps.js";

/** The first are compared and counted, and the second are held against the spec. */
const SEEDS = { counted: 500, checked: 100 };

const [given = "", ...more] = process.argv.slice(2);
if (!/^[a-z][\w -]*$/i.test(given) || more.length > 0) {
  console.error("Usage: npm run mechanic -- NAME");
  process.exit(2);
}
process.on("uncaughtException", (error) => {
  console.error(isTrouble(error) ? error.message : error);
  process.exit(2);
});

const pattern = RegExp(
  `(?<![a-z])${given
    .replace(/[^a-z\d]/gi, "")
    .split("")
    .join("[ -]?")}`,
  "i",
);
const module = MECHANICS.find(({ name }) => pattern.exec(name)?.[0] === name);
const name = module?.name ?? given.toLowerCase().replaceAll(" ", "-");
const choices = new EngineChoices({ game: GAME, named: true }, {});
for (const built of choices.builtInPlace()) await buildIfStale(built, {});
const rig = await choices.rig();
const seeds = module && {
  cases: await Promise.all(firstSeeds(SEEDS.checked).map(generator([name]))),
  ...(await measureReach(rig, plainSeeds({ first: 1, last: SEEDS.counted }, { focus: [name] }), () => {})),
};
const bugs = await everyPlantedBug(rig, choices);
const subject: Subject = { name, isNamedIn: (text) => pattern.test(text), module, rig, bugs, seeds };

for (const [title, step] of STEPS) {
  const lacks = await step(subject);
  console.log(`${(lacks ? (lacks.length > 0 ? "LACKS" : "done") : "later").padEnd(7)}${title}`);
  for (const lack of lacks ?? []) console.log(`       ${indent(lack)}`);
  if (lacks?.length !== 0) process.exitCode = 1;
}
if (seeds) console.log(`\n${gapsText(seeds.report, name)}`);
if (!process.exitCode) console.log(`\nLast, for each engine: npm run widened -- a --since main --focus ${name}`);
