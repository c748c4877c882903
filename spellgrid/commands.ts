/** SpellGrid's own commands. Each loads its code only when it runs, which keeps `run` quick to start. */
import { basename, join } from "node:path";
import { Argument } from "commander";
import { AS_JSON, COMMANDS, LIMITS, names, option, PLANT, repeated, type Subcommand } from "../harness/cli/options.js";
import { badInput } from "../harness/core/errors.js";
import { DEFAULTS, type LimitOptions } from "../harness/core/options.js";
import * as values from "../harness/core/values.js";
import { count, visible } from "../harness/core/words.js";
import { DEFAULT_LIMITS } from "../harness/engines/engine.js";
import { withEngine } from "../harness/engines/open.js";
import { limitsOf } from "../harness/engines/resolve.js";
import { builtSpec } from "../harness/engines/spec.js";
import { writeCase } from "../harness/files/cases.js";
import { readJson } from "../harness/files/json.js";
import { checkCardFolder } from "./card-check.js";
import { cardsIn, combatFolderIn, STOCK_FOLDER } from "./card-folder.js";
import { ENGINES } from "./engines.js";
import type { SolveFlags } from "./solver/solve.js";

const conformCommand: Subcommand = {
  usage: "conform <command>",
  description: "run SpellGrid's conformance suite on one engine, and name the rules that it breaks",
  examples: [
    "conform 'spellgrid-a batch'",
    "conform 'python3 my_engine.py batch' --only core",
    "conform './my-engine play {setup}' --only SEQ,STEP-2",
  ],
  options: [
    option("--only <names>", "groups of the spec (such as core), rules or families of rules", names),
    AS_JSON,
    LIMITS,
  ],
  async action(engine: string, flags: LimitOptions & { only?: string[]; json?: boolean }) {
    const { conform, conformanceText } = await import("./conform/conform.js");
    const result = await conform(engine, limitsOf(flags), flags.only);
    console.log(flags.json ? JSON.stringify(result) : visible(conformanceText(result)));
    if (result.failed.length > 0) process.exitCode = 1;
  },
};

const solveCommand: Subcommand = {
  usage: "solve <level>",
  description: "find the shortest solutions of a level or case, or prove that it has none",
  examples: [
    "solve levels/l1.json",
    'solve levels/l1.json --never-rule "DEATHRATTLE IS DOUBLE"',
    "solve levels/l3.json --plant aura-before-deaths",
    "solve levels/l2.json --both",
  ],
  note: "It tries the steps, wait, end, each card with each target and slot, the hero power, each attack, and each choice.\nExit 0: solved. 1: proved unsolvable. 2: stopped at a bound, or failed. 3: the engines diverged.",
  options: [
    option("--all", "list all the shortest solutions, up to 1,000"),
    option("--max <n>", "search no deeper than this many commands", values.wholeNumber(0, 10_000)),
    option("--positions <n>", "stop at this many positions", values.wholeNumber(1, 10_000_000)).default(2_000_000),
    option("--never-rule <rule>", "discard the positions in which this rule is in force; may repeat", repeated),
    option("--both", "walk both engines over every reachable position, and report any divergence"),
    option("--engine <side>", "the engine to search on (default: the one named or planted in, else b)")
      .choices(["a", "b"])
      .conflicts("both"),
    option("--out <dir>", "the folder for a diverging case").default(DEFAULTS.out),
    [AS_JSON, ...COMMANDS.slice(0, 2), PLANT, ...LIMITS],
  ],
  action: async (file: string, flags: SolveFlags) => (await import("./solver/solve.js")).solve(file, flags),
};

const cardsCommand: Subcommand = {
  usage: "cards [dir]",
  description: "check a card folder (default: the stock cards), and print each card's text in English",
  examples: ["cards --no-assembled", "cards my-cards"],
  options: [option("--no-assembled", "count the assembled cards without listing them")],
  async action(dir: string | undefined, flags: { assembled: boolean }) {
    const { assembledText, assemblies, cardLine } = await import("./card-report.js");
    const folder = dir ?? STOCK_FOLDER;
    await checkCardFolder(folder, { withStock: false });
    const cards = [...cardsIn(folder).values()];
    console.log(visible(cards.map(cardLine).join("\n")));
    const combat = combatFolderIn(folder);
    if (combat)
      console.log(
        visible(["With combat:", ...[...cardsIn(combat).values()].map((card) => `  ${cardLine(card)}`)].join("\n")),
      );
    const counts = { all: 0, changed: 0, illFormed: 0 };
    await withEngine(await builtSpec(ENGINES.b), DEFAULT_LIMITS, async (engine) => {
      for await (const assembly of assemblies(engine, cards)) {
        const { base, donor, half, error } = assembly;
        counts.all++;
        if (error !== "text unchanged") counts.changed++;
        if (error === "text ill-formed") counts.illFormed++;
        if (!error && flags.assembled)
          console.log(visible(`${base.name} with the ${half} of ${donor.name}: ${assembledText(assembly)}`.trimEnd()));
      }
    });
    const [changed, illFormed] = [counts.changed, counts.illFormed].map((n) => n.toLocaleString("en-US"));
    console.log(
      `\n${count(cards.length, "valid card")}. Of ${count(counts.all, "combination")} of base, donor and half, ${changed} change the text, and ${illFormed} of those are ill formed.`,
    );
  },
};

const importCommand: Subcommand = {
  usage: "import",
  description: "turn a level set of the Keke competition into cases",
  examples: ["import keke full_biy_LEVELS.json --out keke"],
  arguments: [new Argument("<format>", "the set's format").choices(["keke"]), new Argument("<file>", "the level set")],
  options: [option("--out <dir>", "write ID.json in this folder (default: diffrig-out/ and the file's name)")],
  async action(_: string, file: string, flags: { out?: string }) {
    const levels = (await import("./keke.js")).importKeke(readJson(file), file);
    const folder = flags.out ?? join(DEFAULTS.out, basename(file, ".json"));
    for (const level of levels) {
      if ("case" in level) writeCase(join(folder, `${level.id}.json`), level.case);
      else console.log(visible(`Skipped level ${level.id}: ${level.skipped}`));
    }
    const imported = levels.filter((level) => "case" in level).length;
    if (imported === 0) throw badInput(`${file}: levels: holds no level that can be imported`);
    console.log(`Wrote ${count(imported, "case")} to ${folder}; skipped ${levels.length - imported}`);
  },
};

export const TOOLS = [conformCommand, solveCommand, cardsCommand, importCommand];
