import { Argument } from "commander";
import { replayFlags } from "../core/choices.js";
import { restored } from "../core/failure.js";
import { DEFAULTS, type ProgressEvent, type ReplayOptions, type ShrinkOptions } from "../core/options.js";
import type { Seeds } from "../core/seeds.js";
import { commandLine } from "../core/site.js";
import { seedList } from "../core/values.js";
import { jsonOf } from "../core/written.js";
import { CASE_FORMAT, isInlineCase } from "../files/cases.js";
import { siteHere } from "../files/project.js";
import { diagnosisText, shrunkText, verdictLine } from "../reports/terminal.js";
import { generatedCases, shrinkCase } from "../run/one-case.js";
import { AS_JSON, GAME, GENERATOR, option, parser, SHRINK_TIME, SUBJECT, type Subcommand } from "./options.js";
import { isOutputLost, print } from "./output.js";

type Flags<Options> = Omit<Options, "case"> & { json?: boolean };

export function subjectOf(source: string): string {
  return /^\d+$/.test(source) ? `Seed ${source}` : isInlineCase(source) ? "The case" : source;
}

function seedsOrEdges(text: string): Seeds & { edge: boolean } {
  return { ...seedList(text.replace(/^edge-/i, "")), edge: /^edge-/i.test(text) };
}

export const gen: Subcommand = {
  usage: "gen",
  description: "print generated cases, one JSON line each",
  examples: ["gen 137 > case.json", "gen 1..300 --size tiny | my-engine batch"],
  arguments: [
    new Argument("<seeds>", "one seed, or a list such as 3,17,40..50; edge-17 is an edge case").argParser(
      parser(seedsOrEdges),
    ),
  ],
  options: [GENERATOR, GAME],
  async action(seeds: ReturnType<typeof seedsOrEdges>, flags: Flags<ReplayOptions>) {
    for await (const generated of generatedCases(seeds, flags)) {
      // The options are left out, so that a line is the same for any flags that make the same case.
      const origin = { ...generated.origin, options: undefined };
      const line = jsonOf({ id: origin.seed, format: CASE_FORMAT, ...generated, origin });
      await new Promise((resolve) => print(line, resolve));
      if (isOutputLost()) break;
    }
  },
};

const SHRINKING = [AS_JSON, SHRINK_TIME, ...SUBJECT];

export const shrink: Subcommand = {
  usage: "shrink <seed-or-file>",
  description: "write the smallest case that still fails the same way",
  examples: ["shrink 137", "shrink big-case.json --shrink-time 2m --out small"],
  options: [option("--out <dir>", "write NAME/case.json in this folder").default(DEFAULTS.out), SHRINKING],
  action: printShrunk,
};

export const explain: Subcommand = {
  usage: "explain <seed-or-file>",
  description: "name the rules, the engine and the functions behind a failing case",
  examples: ["explain diffrig-out/137/case.json"],
  options: SHRINKING,
  action: (source: string, flags: Flags<ShrinkOptions>) =>
    printShrunk(source, { ...flags, out: false, suspects: true }),
};

async function printShrunk(source: string, flags: Flags<ShrinkOptions>): Promise<void> {
  const onProgress = (event: ProgressEvent): void => {
    if (event.type === "found" && !flags.json) print(verdictLine(subjectOf(source), restored(event.failure)));
  };
  const { game, ...shrunken } = await shrinkCase({ ...flags, case: source, onProgress });
  const { engines, shrunk = "not", file, diagnosis } = shrunken;
  const failure = shrunken.failure && restored(shrunken.failure);
  const verb = flags.suspects ? "explain" : "shrink";
  process.exitCode = shrunken.exitCode;
  if (flags.json) return print(jsonOf(shrunken));
  if (!failure) return print(`${subjectOf(source)}: the engines agree, so there is nothing to ${verb}`);
  print([shrunkText({ game, engines }, failure, shrunk, file), ...diagnosisText(diagnosis ?? {}, failure)].join("\n"));
  if (diagnosis?.suspects?.length === 0)
    print("No suspects: they take a steady difference, and an engine that runs on Node.");
  if (file) print(`Replay: ${commandLine(siteHere(), "replay", file, ...replayFlags(flags))}`);
}
