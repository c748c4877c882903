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
import { readScenarios, type Scenario } from "../spellgrid/conform/scenario.js";
import { ENGINES } from "../spellgrid/engines.js";
import { definedBy } from "../spellgrid/shrink/card-passes.js";
import { DIFFRIG } from "./common.js";

/** The widened group whose terms or words the case uses, if any. */
function groupOf({ setup, script, before }: Case): Scenario["group"] {
  const text = JSON.stringify([setup, script, before]);
  const pieces = nodesIn([setup, script.map(definedBy), before]);
  const used = pieces.flatMap((node) => [
    termOf(node),
    ...Object.values(node).filter((value) => typeof value === "string"),
  ]);
  const widened = MECHANICS.filter(({ groups }) => !groups?.includes("core"));
  const terms = widened.flatMap(({ english = {} }) => Object.values(english).flatMap(Object.keys));
  if (
    used.some((term) => [...terms, "power", "drafted"].includes(term)) ||
    script.some((line) => line.startsWith("power"))
  )
    return "widened-cards";
  return widened.some(({ words = [] }) => words.some((word) => text.includes(word))) ||
    /\w:(up|right|down|left)/.test(text)
    ? "widened-grid"
    : "core";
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
