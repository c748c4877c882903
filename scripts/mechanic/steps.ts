/** The steps of docs/widening.md. Each returns what it still lacks. */

import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { Ajv } from "ajv";
import { GENERATOR_VERSION } from "../../generators/generate.js";
import type { Mechanic } from "../../generators/mechanic.js";
import type { Case, Reply } from "../../harness/core/case.js";
import type { Rule } from "../../harness/core/game.js";
import { commandLine } from "../../harness/core/site.js";
import type { ReachReport } from "../../harness/core/tally.js";
import { count, listed } from "../../harness/core/words.js";
import { Lineup } from "../../harness/engines/lineup.js";
import type { Rig } from "../../harness/engines/rig.js";
import { filesIn } from "../../harness/files/cases.js";
import { readJson, readText } from "../../harness/files/json.js";
import { PACKAGE } from "../../harness/files/package.js";
import { siteHere } from "../../harness/files/project.js";
import { lapsedAmong, type Planted } from "../../harness/measure/planted.js";
import { PowerMeter } from "../../harness/measure/power.js";
import { INTERFACE_CHECKS } from "../../spellgrid/conform/interface-checks.js";
import { faultsOf, readScenarios } from "../../spellgrid/conform/scenario.js";
import { reach } from "../../spellgrid/reach.js";
import { specEvents, specRules } from "../../spellgrid/spec.js";
import { seedDigests } from "./digests.js";

/** What is known of the mechanic. `seeds` is absent until it has a module. */
export interface Subject {
  name: string;
  /** Whether a text names it, as `life-steal`, `lifeSteal` or `Life Steal`. */
  isNamedIn(text: string): boolean;
  module?: Mechanic;
  rig: Rig;
  bugs: Planted[];
  seeds?: { cases: Case[]; report: ReachReport; failing: string[] };
}

/** Empty if the step is done, and nothing if that cannot be told before another is. */
type Step = (subject: Subject) => string[] | undefined | Promise<string[] | undefined>;

const at = (path: string): string => join(PACKAGE.root, path);
const unless = (isDone: unknown, lack: string): string[] => (isDone ? [] : [lack]);
const rulesOf = ({ isNamedIn }: Subject): Rule[] => specRules().filter(({ text }) => isNamedIn(text));

function groupRow(subject: Subject): string[] | undefined {
  const groups = subject.module?.groups;
  if (!groups) return undefined;
  const row = readText(at("docs/spec/README.md"))
    .split("\n")
    .find((line) => groups.some((group) => line.startsWith(`| \`${group}\``)));
  const listedRules = [...(row ?? "").matchAll(/([A-Z]+)-(\d+)(?: to \1-(\d+))?/g)];
  const isListed = ({ id }: Rule): boolean => {
    const [family, number] = id.split("-");
    return listedRules.some(([, own, first, last = first]) => own === family && +first <= +number && +number <= +last);
  };
  const isThere = groups.includes("core") || subject.isNamedIn(row ?? "") || rulesOf(subject).some(isListed);
  return unless(isThere, `Add it or its rule to the row of ${listed(groups)} in docs/spec/README.md.`);
}

async function events({ rig, seeds }: Subject): Promise<string[] | undefined> {
  if (!seeds) return undefined;
  const lineup = new Lineup(rig);
  const asked = await Promise.all(seeds.cases.map((one) => lineup.ask(one))).finally(() => lineup.close());
  const logged = asked.flatMap(({ answers }, i) =>
    answers.flatMap((answer) => ("frames" in answer ? reach.observe(seeds.cases[i], answer) : [])),
  );
  const inSpec = specEvents();
  const unlisted = [...new Set(logged.flatMap(({ tags }) => tags.event))].filter((name) => !inSpec.includes(name));
  return unless(
    unlisted.length === 0,
    `An engine logs ${listed(unlisted)}, which OUT-5 in docs/spec/protocol.md lacks.`,
  );
}

function schemas({ seeds }: Subject): string[] | undefined {
  if (!seeds) return undefined;
  const ajv = new Ajv({ schemas: filesIn(at("docs/spec/schemas"), ".json").map((file) => readJson(file) as object) });
  const refused = seeds.cases.find(({ invalid, setup }) => !invalid && !ajv.validate("level.schema.json", setup));
  const where = ajv.errors?.toSorted((x, y) => y.instancePath.length - x.instancePath.length)[0].instancePath;
  return unless(!refused, `docs/spec/schemas refuses the level of seed ${refused?.origin?.seed}, at ${where}.`);
}

async function suite({ name, module, isNamedIn, rig }: Subject): Promise<string[]> {
  const scenarios = readScenarios();
  const cited = new Set([...scenarios, ...INTERFACE_CHECKS].flatMap(({ rules }) => rules));
  const uncited = specRules().flatMap(({ id }) => (cited.has(id) ? [] : id));
  const lineup = new Lineup(rig);
  const asked = await Promise.all(scenarios.map(({ setup, script }) => lineup.ask({ setup, script }))).finally(() =>
    lineup.close(),
  );
  const fires = (i: number): boolean =>
    asked[i].answers.some(
      (answer) =>
        !("fault" in answer) &&
        reach
          .observe({ ...scenarios[i], expect: undefined }, answer as Reply)
          .some(({ mechanics }) => mechanics.includes(name)),
    );
  const own = scenarios.filter((one, i) => isNamedIn(JSON.stringify([one.setup, one.script])) || (module && fires(i)));
  const failed = rig.engines.flatMap(({ record }, side) => {
    const names = scenarios.flatMap((one, i) => (faultsOf(one, asked[i].answers[side]).length > 0 ? one.name : []));
    return unless(names.length === 0, `${record.name} fails ${count(names.length, "line")}, such as ${names[0]}.`);
  });
  return [
    ...unless(own.length > 0, "Add a line that uses it to spellgrid/conform/suite."),
    ...unless(uncited.length === 0, `No line cites ${listed(uncited)}.`),
    ...failed,
  ];
}

function generatorModule({ name, module }: Subject): string[] {
  if (module) return [];
  const folder = at("generators/mechanics");
  const defines = RegExp(`export const (\\w+)[^;]*?name: "${name}"`);
  const file = filesIn(folder, ".ts", { recursive: true }).find((one) => defines.test(readText(one)));
  if (!file) return [`Write a module with name: "${name}" in generators/mechanics, and export it from index.ts there.`];
  const line = `export { ${defines.exec(readText(file))?.[1]} } from "./${relative(folder, file).replace(/ts$/, "js")}";`;
  return [`Add this line to generators/mechanics/index.ts: ${line}`];
}

function version({ module }: Subject): string[] | undefined {
  if (!module) return undefined;
  const file = at(`tests/generators/seeds-v${GENERATOR_VERSION}.txt`);
  if (!existsSync(file))
    return [`Run "npx vitest run tests/generators -u", which records version ${GENERATOR_VERSION}.`];
  return unless(
    readText(file) === seedDigests(),
    "Seeds give other cases now. Raise GENERATOR_VERSION in generators/generate.ts.",
  );
}

function comparison({ name, seeds }: Subject): string[] | undefined {
  if (!seeds) return undefined;
  const { report, failing } = seeds;
  return [
    ...unless(report.counts.mechanic[name] > 0, `It fired in none of the ${count(report.cases, "seed")} that agree.`),
    ...unless(
      failing.length === 0,
      `${count(failing.length, "seed")} failed. See them with: ${commandLine(siteHere(), "run", "--focus", name)}`,
    ),
  ];
}

async function plantedBug({ name, module, isNamedIn, rig, bugs }: Subject): Promise<string[] | undefined> {
  const own = bugs.filter(
    (bug) => !bug.equivalent && !bug.name.includes("/") && isNamedIn(`${bug.name} ${bug.description}`),
  );
  if (own.length === 0) return ["Plant a bug that names it in one engine, as docs/planted-bugs.md says."];
  if (!module || lapsedAmong(rig, own).length > 0) return undefined;
  const meter = new PowerMeter(rig, { options: { focus: [name] }, starts: 1, mostSeeds: 2000, shrinkMs: 0 });
  const missed: string[] = [];
  for (const bug of own) if ((await meter.seedsOf(bug, 1)).length === 0) missed.push(bug.name);
  meter.close();
  const kept = readScenarios().map(({ bug }) => bug);
  const unkept = own.flatMap((bug) => (bug.oracle || kept.includes(bug.name) ? [] : bug.name));
  return [
    ...unless(missed.length === 0, `2,000 seeds miss ${listed(missed)}.`),
    ...unless(unkept.length === 0, `The suite has no line for ${listed(unkept)}. Run: npx tsx scripts/keep-planted.ts`),
  ];
}

function otherBugs({ rig, bugs }: Subject): string[] {
  const names = lapsedAmong(rig, bugs).map(({ bug }) => `${bug.name} (${bug.engine})`);
  return unless(
    names.length === 0,
    `The engines' edits have broken ${listed(names)}. Run: ${commandLine(siteHere(), "replant")}`,
  );
}

export const STEPS: [title: string, step: Step][] = [
  [
    "A rule of the spec names it",
    (subject) => unless(rulesOf(subject).length > 0, "Write a numbered rule in docs/spec."),
  ],
  ["Both engines pass conformance lines that use it", suite],
  ["The generators have its module", generatorModule],
  ["The spec's table of groups has it", groupRow],
  ["The spec lists every event that it logs", events],
  ["The schemas take its levels and cards", schemas],
  ["The generator's version fits its seeds", version],
  ["It fires, and the engines agree", comparison],
  ["A planted bug in it is found", plantedBug],
  ["Every planted bug still applies", otherBugs],
];
