/** Guided runs on narrow conditions and on narrow bugs in parsers, and beside fast-check and Jazzer.js in equal CPU time. */
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { median } from "../../harness/core/figures.js";
import { columns } from "../../harness/core/words.js";
import { scratchFolder } from "../../harness/engines/reaper.js";
import { builtFile, PACKAGE } from "../../harness/files/package.js";
import { installPairs } from "./grouping.js";
import { parserTargets, TARGETS, type Target, writeGame } from "./targets.js";
import { figure, ROUNDS } from "./timing.js";

/** A seed, its edge case and their edits. */
const CASES_A_SEED = 6;
/** The CPU time in which each tool must find a bug. */
const SECONDS = 30;
const START_SPACING = 1_000_000;
/** The command that starts Jazzer.js, if it runs on this machine. */
const JAZZER = process.env.JAZZER;

const COMPARE = `const { deepStrictEqual } = require("node:assert");
const { a, b } = require("./engines.cjs");
const outcome = (engine, input) => { try { return [engine(input)]; } catch (error) { return String(error); } };
const compare = (input) => deepStrictEqual(outcome(a, input), outcome(b, input));`;

/** Its processes' CPU time counts too, which `node` of timing.ts cannot see for those of a thread. */
function timed(command: string, cwd: string): { output: string; cpuSeconds: number } {
  const { stdout, stderr } = spawnSync("bash", ["-c", `TIMEFORMAT='%U %S'; time { ${command}; }`], {
    cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  const [user, system] = stderr.trimEnd().split("\n").at(-1)?.split(" ").map(Number) ?? [];
  return { output: stdout + stderr.replace(/.*\n$/, ""), cpuSeconds: user + system };
}

function race(target: Target, modules: string, mostCases: number, start: number): Record<string, number> {
  const folder = dirname(writeGame(target, join(scratchFolder(), "game"), modules));
  const first = start * START_SPACING + 1;
  const seeds = `${first}..${first + Math.floor(mostCases / CASES_A_SEED) - 1}`;
  const rig = timed(
    `node '${builtFile("diffrig.js")}' run --game game.mjs --guided --seeds ${seeds} --shrink-time 0 --json 2>/dev/null`,
    folder,
  );
  const { exitCode, cases } = JSON.parse(rig.output);

  const fastCheck = JSON.stringify(join(PACKAGE.root, "node_modules/fast-check"));
  const limits = `{ seed: ${first}, numRuns: Infinity, endOnFailure: true }`;
  writeFileSync(
    join(folder, "property.cjs"),
    `${COMPARE}\nconst fc = require(${fastCheck});\nfc.assert(fc.property(${target.arbitrary}, compare), ${limits});`,
  );
  writeFileSync(join(folder, "fuzz.cjs"), `${COMPARE}\nexports.fuzz = (data) => compare(${target.bytes});`);
  const finds = (command: string): number => {
    const { output } = timed(`(ulimit -t ${SECONDS}; exec ${command})`, folder);
    const hasFound = output.includes("AssertionError");
    if (!hasFound && !output.includes("Killed")) throw new Error(`${command} did not run:\n${output}`);
    return Number(hasFound);
  };
  const fuzzing = `fuzz.cjs --sync -i / -e @jazzer.js -- -seed=${first} -max_len=40 -use_value_profile=1`;
  return {
    cases: exitCode === 1 ? cases : Number.POSITIVE_INFINITY,
    seconds: Math.round(rig.cpuSeconds),
    rig: Number(exitCode === 1 && rig.cpuSeconds <= SECONDS),
    fastCheck: finds("node property.cjs"),
    jazzer: JAZZER ? finds(`${JAZZER} ${fuzzing}`) : Number.NaN,
  };
}

/** `set` names a file in narrow/. */
export async function search(set?: string): Promise<void> {
  const modules = await installPairs();
  const [targets, mostCases] = set ? [parserTargets(set, modules, scratchFolder()), 300_000] : [TARGETS, 100_000];
  const rows: (string | number)[][] = [[`Of ${ROUNDS} starts`, "Cases", "CPU s", "diffrig", "fast-check", "Jazzer.js"]];
  for (const [name, target] of Object.entries(targets)) {
    const races = Array.from({ length: ROUNDS }, (_, start) => race(target, modules, mostCases, start));
    const [cases, seconds] = ["cases", "seconds"].map((key) => median(races.map((one) => one[key])));
    const found = ["rig", "fastCheck", "jazzer"].map((key) => races.reduce((sum, one) => sum + one[key], 0));
    rows.push([
      name,
      Number.isFinite(cases) ? figure(cases) : "-",
      seconds,
      ...found.map((n) => (Number.isNaN(n) ? "-" : n)),
    ]);
    console.error(rows.at(-1)?.join("  "));
  }
  console.log(columns(rows));
}
