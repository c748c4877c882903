import { type Command, Option } from "commander";
import { type BisectOptions, DEFAULTS, type ProgressEvent } from "../core/options.js";
import type { Bisected } from "../core/result.js";
import * as values from "../core/values.js";
import { count, indent, listed, visible } from "../core/words.js";
import type { KeepOptions, KnownOptions } from "../run/filing.js";
import * as cli from "./options.js";

/** The commands for what comes after a finding: trace it to a commit, or file it. */

export function addBisect(program: Command): void {
  const command = cli.subcommand(
    program,
    "bisect <seed-or-file>",
    "name the first commit at which a case fails in the same way",
    [
      "bisect diffrig-out/137/case.json --engine b --good HEAD~20",
      "bisect case.json --engine b --good v1 --b 'python3 engine.py batch' --repo ../port",
    ],
  );
  command.addHelpText("after", "\nExit 0: one commit was named. 1: skipped commits leave a range.");
  const own = [
    new Option("--good <ref>", "a commit at which the case does not fail in this way").makeOptionMandatory(),
    new Option("--bad <ref>", "a commit at which it does (default: HEAD)"),
    cli.jsonOption(),
  ];
  cli
    .withOptions(command, own, cli.engineOptions(), cli.generatorOptions(), cli.gameOptions())
    .action(async (source: string, flags: Omit<BisectOptions, "case"> & { json?: boolean }) => {
      const onProgress = (event: ProgressEvent): void => {
        if (event.type === "step") console.error(visible(event.text));
      };
      const bisected = await (await import("../run/bisect.js")).bisectCase({ ...flags, case: source, onProgress });
      console.log(flags.json ? JSON.stringify(bisected) : visible(bisectedText(bisected)));
      process.exitCode = bisected.commit === null ? 1 : 0;
    });
}

function bisectedText({ commit, subject, range }: Bisected): string {
  if (commit !== null) return `The first commit at which the case fails is ${commit}: ${subject}`;
  return `Skipped commits leave a range. The first at which the case fails is one of these ${range.length}:\n${indent(range.join("\n"))}`;
}

export function addKeep(program: Command): void {
  const command = cli.subcommand(
    program,
    "keep <file>",
    "file a finding as a regression case, with the right engine's output",
    ["keep diffrig-out/137/case.json --right a --name token-stands-at-its-marker"],
  );
  const own = [
    new Option(
      "--right <engine>",
      "the letter or name of the engine whose output the spec bears out",
    ).makeOptionMandatory(),
    new Option("--name <cause>", "the cause, as the file's name").makeOptionMandatory(),
    new Option("--regressions <dir>", "the folder of regression cases").default("tests/regressions"),
  ];
  cli
    .withOptions(command, own, cli.engineOptions(), cli.gameOptions())
    .action(async (source: string, flags: KeepOptions) => {
      const { file, engine } = await (await import("../run/filing.js")).keepCase(source, flags);
      console.log(`Kept ${file}, with ${engine}'s output as the right one`);
    });
}

export function addKnown(program: Command): void {
  const command = cli.subcommand(
    program,
    "known <group...>",
    "file groups of a run, by id or number, as one known divergence",
    [
      "known 1 --reason 'ticket 12: tokens stand too far right'",
      "known 3fa9c2d1 7b01e6aa --from night --reason 'ticket 14' --avoid swap --until 2027-01-31",
    ],
  );
  const own = [
    new Option("--reason <text>", "why it may stay; an entry with this reason is added to").makeOptionMandatory(),
    new Option("--from <dir>", "the folder of the run").default(DEFAULTS.out),
    new Option("--known <file>", "the file of known divergences").default("known-divergences.json"),
    cli.option("--avoid <names>", "mechanics to leave out of most seeds meanwhile", cli.names),
    cli.option("--until <date>", "the last day on which it excuses anything", values.date),
  ];
  cli.withOptions(command, own).action(async (groups: string[], flags: KnownOptions) => {
    const witnesses = await (await import("../run/filing.js")).fileAsKnown(groups, flags);
    console.log(
      `Added ${count(witnesses.length, "witness", "witnesses")} to ${flags.known}: ${listed(witnesses)}\nGive "run" --known ${flags.known}`,
    );
  });
}
