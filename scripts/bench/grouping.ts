/** Groups on real pairs of library versions. Each game in pairs/ also says which known changes a case shows. */

import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { execa } from "execa";
import type { AnyCase } from "../../harness/core/case.js";
import { literalOf } from "../../harness/core/rich-values.js";
import { columns } from "../../harness/core/words.js";
import { readCase } from "../../harness/files/cases.js";
import { run } from "../../spellgrid/index.js";
import { outFolder } from "./timing.js";

const PAIRS = join(import.meta.dirname, "pairs");
const SEEDS = 1000;

type Pair = { causesOf(shown: AnyCase): string[] };

/** Returns the folder of the packages. */
export async function installPairs(): Promise<string> {
  await execa("npm", ["install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: PAIRS });
  return join(PAIRS, "node_modules");
}

/** `set` is a folder in pairs/. */
export async function grouping(set = ""): Promise<void> {
  await installPairs();
  const rows: (string | number)[][] = [["Pair", "Findings", "Causes", "Lost", "Groups", "Most for a cause"]];
  for (const file of readdirSync(join(PAIRS, set)).filter((name) => name.endsWith(".js"))) {
    const game = join(PAIRS, set, file);
    const { causesOf }: Pair = await import(game);
    const result = await run({ game, seeds: SEEDS, keepGoing: true, timeout: "2s", out: outFolder()[1] });
    // A case that hangs a library cannot be labelled.
    const findings = result.findings.filter(({ verdict }) => verdict === "diverge");
    const groups = result.groups.filter(({ cause }) => cause.verdict === "diverge");
    const causes = new Set<string>();
    for (const { original } of findings) for (const cause of causesOf(await readCase(original))) causes.add(cause);
    const led = groups.map(({ exhibit }) => causesOf(exhibit.case));
    // A cause is lost unless some group's case shows it, and shows no other.
    const lost = [...causes].filter((cause) => !led.some((own) => own.length === 1 && own[0] === cause));
    const most = Math.max(...[...causes].map((cause) => led.filter((own) => own.includes(cause)).length));
    rows.push([basename(file, ".js"), findings.length, causes.size, lost.length, groups.length, most]);
    for (const [i, { title, count, exhibit }] of groups.entries())
      console.error(
        `${file}: ${led[i].join(" and ")}: ${count} of ${title}: ${literalOf([exhibit.case.setup, ...exhibit.case.script])}`,
      );
    if (lost.length > 0) console.error(`${file}: lost ${lost.join(", ")}`);
  }
  console.log(columns(rows));
}
