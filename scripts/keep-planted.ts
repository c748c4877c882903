/**
 * Files each planted bug's shrunk case as a conformance test, unless it has one.
 * Usage: tsx scripts/keep-planted.ts [POWER.json]   (the output of `diffrig power --json`; measured if not given)
 */
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { nodesIn, termOf } from "../generators/model.js";
import { MECHANICS } from "../generators/registry.js";
import type { Case } from "../harness/core/case.js";
import type { BugPower } from "../harness/core/figures.js";
import { bugNames, readBug } from "../harness/engines/bugs.js";
import { readJson } from "../harness/files/json.js";
import { PACKAGE } from "../harness/files/package.js";
import { GROUPS, readScenarios, type Scenario } from "../spellgrid/conform/scenario.js";
import { ENGINES } from "../spellgrid/engines.js";
import { definedBy } from "../spellgrid/shrink/card-passes.js";
import { DIFFRIG } from "./common.js";

const FIELDS: Record<string, RegExp> = {
  "widened-cards": /"power|"drafted"/,
  "widened-grid": /\w:(up|right|down|left)/,
  combat: /"combat":true/,
  "original-grid": /"gridRules":"original"/,
};

/** The last group of the spec whose terms, words or fields the case uses. */
function groupOf({ setup, script, before }: Case): Scenario["group"] {
  const text = JSON.stringify([setup, script, before]);
  const used = nodesIn([setup, script.map(definedBy), before]).flatMap((node) => [
    termOf(node),
    ...Object.values(node),
  ]);
  const uses = (group: string): boolean =>
    FIELDS[group]?.test(text) ||
    MECHANICS.filter(({ groups }) => groups?.includes(group)).some(
      ({ english = {}, words = [] }) =>
        words.some((word) => RegExp(`\\b${word}\\b`).test(text)) ||
        Object.values(english)
          .flatMap(Object.keys)
          .some((term) => used.includes(term)),
    );
  return GROUPS.slice(1).findLast(uses) ?? "core";
}

const kept = readScenarios().map(({ bug }) => bug);
const bugs = await Promise.all(
  Object.values(ENGINES).flatMap((engine) => bugNames(engine).map((name) => readBug(engine, name))),
);
const wanted = bugs
  .filter(({ name, equivalent, oracle }) => !equivalent && !oracle && !kept.includes(name))
  .map(({ name }) => name);
const measure = async (): Promise<unknown> =>
  JSON.parse((await execa(process.execPath, [DIFFRIG, "power", ...wanted, "--starts", "1", "--json"])).stdout);
const [file] = process.argv.slice(2);
const measured =
  wanted.length === 0 ? [] : ((file === undefined ? await measure() : readJson(file)) as { bugs: BugPower[] }).bugs;

for (const { bug, rule, shrunk } of measured.filter(({ bug }) => wanted.includes(bug))) {
  if (!shrunk || "fault" in shrunk.right) continue;
  const { setup, script, before } = shrunk.case as Case;
  const expect = "frames" in shrunk.right ? { frame: shrunk.right.frames.at(-1) } : { error: shrunk.right.error };
  const scenario: Scenario = {
    name: `catches-${bug}`,
    group: groupOf(shrunk.case as Case),
    rules: [rule],
    source: "planted bug",
    bug,
    before,
    setup,
    script,
    expect,
  };
  appendFileSync(join(PACKAGE.root, "spellgrid/conform/suite/planted.jsonl"), `${JSON.stringify(scenario)}\n`);
  console.log(scenario.name);
}
