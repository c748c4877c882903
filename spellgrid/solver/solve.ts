import { join } from "node:path";
import type { Frame } from "../../generators/frames/frame.js";
import { kindIs, parseRule } from "../../generators/frames/rules.js";
import { isNode, OBJECT_NOUNS } from "../../generators/model.js";
import { MECHANICS } from "../../generators/registry.js";
import { progressBar } from "../../harness/cli/progress.js";
import { SIDES } from "../../harness/core/case.js";
import { replayFlags } from "../../harness/core/choices.js";
import { badInput } from "../../harness/core/errors.js";
import type { EngineOptions } from "../../harness/core/options.js";
import { commandLine } from "../../harness/core/site.js";
import { count } from "../../harness/core/words.js";
import { loadGame } from "../../harness/engines/game-module.js";
import { openEngine } from "../../harness/engines/lineup.js";
import { withPool } from "../../harness/engines/pool.js";
import { EngineChoices } from "../../harness/engines/resolve.js";
import { namesOf, type Rig } from "../../harness/engines/rig.js";
import { readCase, writeCase } from "../../harness/files/cases.js";
import { readJson } from "../../harness/files/json.js";
import { siteHere } from "../../harness/files/project.js";
import { fresh } from "../../harness/findings/probe.js";
import { commandText } from "../../harness/reports/failure-text.js";
import { block } from "../../harness/reports/terminal.js";
import { allCardsIn, STOCK_FOLDER } from "../card-folder.js";
import { levelOf } from "../shrink/case-edits.js";
import { movesIn, SOLVER_COMMANDS } from "./moves.js";
import { Oracle } from "./oracle.js";
import { type Outcome, Search } from "./search.js";
import { countSolutions, spellSolutions } from "./solutions.js";

const MOST_LISTED = 1000;
const EXIT_CODES = { solved: 0, unsolvable: 1, unknown: 2, diverged: 3 };

export interface SolveFlags extends EngineOptions {
  all?: boolean;
  max?: number;
  positions: number;
  neverRule?: string[];
  both?: boolean;
  out: string;
  json?: boolean;
}

export async function solve(file: string, flags: SolveFlags): Promise<void> {
  const read = readJson(file);
  const setup = isNode(read) && "format" in read ? (await readCase(file)).setup : read;
  const banned = (flags.neverRule ?? []).map(inForce);
  const rig = await new EngineChoices(await loadGame(), flags).rig();
  const specs = flags.both ? rig.engines : [rig.engines[placeToUse(rig, flags)]];
  const engines = specs.map((spec) => openEngine(rig, spec));
  const oracle = new Oracle(engines, setup, file);
  const movesAt = movesIn(
    levelOf({ setup }) ?? {},
    aimlessCards(
      setup,
      specs.every(({ built }) => built),
    ),
  );
  const bar = await progressBar("positions");

  const startedAt = performance.now();
  const outcome = await new Search(oracle, {
    maxDepth: flags.max ?? Number.POSITIVE_INFINITY,
    maxPositions: flags.positions,
    all: flags.all === true,
    exhaust: flags.both === true,
    discards: (frame) => banned.some((holds) => holds(frame)),
    movesAt,
    onProgress: (positions, depth) => bar.update(positions, `depth ${depth}`),
  })
    .run()
    .finally(bar.clear);
  const seconds = (performance.now() - startedAt) / 1000;

  const solutions: string[][] = [];
  for await (const solution of spellSolutions(oracle, outcome.wins, movesAt)) {
    if (solutions.push(solution) >= (flags.all ? MOST_LISTED : 1)) break;
  }
  for (const engine of engines) engine.close();

  const { wins, bound, divergence, keyed, keyClash, positions, generated, depth } = outcome;
  const answer = divergence
    ? "diverged"
    : wins.length > 0
      ? "solved"
      : bound || !keyed || keyClash
        ? "unknown"
        : "unsolvable";
  const diverged = divergence && (await reportDivergence(rig, { setup, script: divergence }, flags));
  const effort = `${count(positions, "position")} to depth ${depth}; ${generated.toLocaleString("en-US")} generated in ${seconds.toFixed(1)} s`;
  process.exitCode = EXIT_CODES[answer];
  if (flags.json)
    console.log(
      JSON.stringify({
        answer,
        solutions,
        bound,
        keyed,
        keyClash,
        commands: SOLVER_COMMANDS,
        positions,
        generated,
        depth,
        seconds,
        divergence,
      }),
    );
  else console.log([diverged ?? verdictText(outcome, solutions, flags), `# ${effort}`].join("\n"));
}

/** The engine that was named or planted in; else engine b, the fast one. */
function placeToUse({ engines }: Rig, { engine, a, b }: SolveFlags): number {
  const touched = [0, 1].filter((place) => [a, b][place] !== undefined || engines[place].record.plants.length > 0);
  return engine === undefined ? (touched.length === 1 ? touched[0] : 1) : SIDES.indexOf(engine);
}

function inForce(text: string): (frame: Frame) => boolean {
  const rule = parseRule(text.trim().toUpperCase().split(/\s+/).join(" "));
  const words = [...OBJECT_NOUNS, "MINION", "TEXT", "ALL", ...MECHANICS.flatMap((mechanic) => mechanic.words ?? [])];
  if (!rule) throw badInput(`--never-rule: "${text}" is not one rule, such as "DEATHRATTLE IS DOUBLE"`);
  const odd = rule.text.split(" ").find((word) => !words.includes(word));
  if (odd) throw badInput(`--never-rule: ${odd} is no word of the game`);
  if (rule.negative || rule.conditional || rule.verb !== "IS")
    return ({ rules }) => rules.value.some((listed) => listed.text === rule.text && !listed.cancelled);
  return ({ rules }) => rule.kinds.every((kind) => kindIs(rules.value, kind, rule.last));
}

/** Only of a card whose definition the rig has seen; every target is tried for any other. */
function aimlessCards(setup: unknown, knowsStock: boolean): (name: string) => boolean {
  const { cards = [], stockCards = true } = levelOf({ setup }) ?? {};
  const known = [...(knowsStock && stockCards ? allCardsIn(STOCK_FOLDER).values() : []), ...cards];
  const aimless = new Map(known.map(({ name, text }) => [name, !JSON.stringify(text).includes('"chosen"')]));
  return (name) => aimless.get(name) === true;
}

/** All but the commands is a comment, so the output of one solution is a script for `play`. */
function verdictText(
  { wins, bound, keyed, keyClash, depth }: Outcome,
  solutions: string[][],
  flags: SolveFlags,
): string {
  const stopped =
    bound === "depth"
      ? `Stopped at the bound of ${count(depth, "command")} (--max)`
      : `Stopped at the bound of ${count(flags.positions, "position")} (--positions)`;
  const total = countSolutions(wins);
  const listed = flags.all
    ? `; ${count(total, "shortest solution")}${total > solutions.length ? `, of which the first ${solutions.length} follow` : ""}`
    : "";
  const lines = [
    ...(wins.length > 0 ? [`# Solved in ${count(wins[0].depth, "command")}${listed}`] : []),
    ...solutions.flatMap((solution, i) => (flags.all ? [`# Solution ${i + 1}`, ...solution] : solution)),
    ...(bound ? [`# ${stopped}${wins.length === 0 ? "; a solution may lie beyond it" : ""}`] : []),
    ...(!bound && wins.length === 0
      ? [
          keyed && !keyClash ? "# No solution exists" : "# No solution was found",
          `# The search covers these commands: ${SOLVER_COMMANDS.join(", ")}`,
        ]
      : []),
    ...(keyClash
      ? [
          `# The engine gives one key to positions whose frames differ, so its keys miss part of the state and the answer is no proof. One is reached by: ${keyClash.join("; ")}`,
        ]
      : []),
    ...(flags.both
      ? [`# The engines agree on every position ${bound ? "up to the bound" : "that can be reached"}`]
      : []),
    ...(keyed
      ? []
      : ["# This engine gives no keys, so positions were told apart by their frames: the answer is no proof"]),
  ];
  return lines.join("\n");
}

async function reportDivergence(
  rig: Rig,
  diverging: { setup: unknown; script: string[] },
  flags: SolveFlags,
): Promise<string> {
  const file = join(flags.out, "solve", "case.json");
  writeCase(file, diverging);
  const [failure] = (await withPool(rig, undefined, (pool) => fresh(pool)(diverging))).failures;
  const evidence = failure
    ? block(commandText(namesOf(rig), failure))
    : "That path alone agrees, so the fault lies in save, load or undo, which the search uses.";
  return `The engines diverge after ${count(diverging.script.length, "command")}\n\n${evidence}\n\nReplay: ${commandLine(siteHere(), "replay", file, ...replayFlags({ ...flags, engine: undefined }))}`;
}
