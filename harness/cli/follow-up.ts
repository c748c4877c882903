/** The commands for what comes after a finding: trace it to a commit, or file it. */

import { badInput } from "../core/errors.js";
import { type BisectOptions, DEFAULTS, type ProgressEvent } from "../core/options.js";
import type { Bisected } from "../core/result.js";
import { date } from "../core/values.js";
import { count, indent, listed, visible } from "../core/words.js";
import { bisectCase } from "../run/bisect.js";
import type { KeepOptions } from "../run/filing.js";
import { keepCase } from "../run/filing.js";
import type { KnownOptions } from "../run/pinning.js";
import { fileAsKnown, renewPins } from "../run/pinning.js";
import { AS_JSON, ENGINES, GAME, names, option, SUBJECT, type Subcommand } from "./options.js";
import { print } from "./output.js";

export const bisect: Subcommand = {
  usage: "bisect <seed-or-file>",
  description: "name the first commit at which a case fails in the same way",
  examples: [
    "bisect diffrig-out/137/case.json --engine b --good HEAD~20",
    "bisect case.json --engine b --good v1 --b 'python3 engine.py batch' --repo ../port",
  ],
  note: "Exit 0: one commit was named. 1: skipped commits leave a range.",
  options: [
    option("--good <ref>", "a commit at which the case does not fail in this way").makeOptionMandatory(),
    option("--bad <ref>", "a commit at which it does (default: HEAD)"),
    [AS_JSON, ...SUBJECT],
  ],
  async action(source: string, flags: Omit<BisectOptions, "case"> & { json?: boolean }) {
    const onProgress = (event: ProgressEvent): unknown => event.type === "step" && console.error(visible(event.text));
    const bisected = await bisectCase({ ...flags, case: source, onProgress });
    print(flags.json ? JSON.stringify(bisected) : visible(bisectedText(bisected)));
    process.exitCode = bisected.commit === null ? 1 : 0;
  },
};

function bisectedText({ commit, subject, range }: Bisected): string {
  if (commit !== null) return `The first commit at which the case fails is ${commit}: ${subject}`;
  return `Skipped commits leave a range. The first at which the case fails is one of these ${range.length}:\n${indent(range.join("\n"))}`;
}

export const keep: Subcommand = {
  usage: "keep <file>",
  description: "file a finding as a regression case, with the right engine's output",
  examples: ["keep diffrig-out/137/case.json --right a --name token-stands-at-its-marker"],
  options: [
    option("--right <engine>", "the letter or name of the engine whose output is right").makeOptionMandatory(),
    option("--name <cause>", "the cause, as the file's name").makeOptionMandatory(),
    option("--regressions <dir>", "the folder of regression cases").default(DEFAULTS.regressions),
    [...ENGINES, GAME],
  ],
  async action(source: string, flags: KeepOptions) {
    const { file, engine } = await keepCase(source, flags);
    print(`Kept ${file}, with ${engine}'s output as the right one`);
  },
};

export const known: Subcommand = {
  usage: "known [group...]",
  description: "file groups of a run, by id or number, as one known divergence",
  examples: [
    "known 1 --reason 'ticket 12: tokens stand too far right'",
    "known 3fa9c2d1 7b01e6aa --from night --reason 'ticket 14' --avoid swap --until 2027-01-31",
    "known --renew --from night --known known.json",
  ],
  options: [
    option("--reason <text>", "why it may stay; an entry with this reason is added to"),
    option("--renew", "file nothing, but pin the witnesses to the engines of the run").conflicts(["avoid", "until"]),
    option("--from <dir>", "the folder of the run").default(DEFAULTS.out),
    option("--known <file>", "the file of known divergences").default(DEFAULTS.known),
    option("--avoid <names>", "mechanics to leave out of most seeds meanwhile", names),
    option("--until <date>", "the last day on which it excuses anything", date),
  ],
  async action(
    groups: string[],
    { reason, renew, ...flags }: Omit<KnownOptions, "reason"> & { reason?: string; renew?: boolean },
  ) {
    if (renew && groups.length > 0) throw badInput("--renew: takes no group; --reason picks one entry");
    if (!renew && groups.length === 0) throw badInput("name a group to file, or give --renew");
    if (!renew && reason === undefined) throw badInput("--reason: is needed, to say why the divergence may stay");
    const { files, cautions } = await (renew
      ? renewPins({ ...flags, reason })
      : fileAsKnown(groups, { ...flags, reason: reason ?? "" }));
    const witnesses = count(files.length, "witness", "witnesses");
    const readers =
      flags.known === DEFAULTS.known ? '"nightly" reads it by itself, and "run"' : 'Each of "nightly" and "run"';
    const advice = `Commit these files. ${readers} takes it with --known ${flags.known}`;
    const done = renew
      ? [`Pinned ${witnesses} of ${flags.known} to the engines of ${flags.from}`]
      : [`Added ${witnesses} to ${flags.known}: ${listed(files)}`, advice];
    print(visible([...done, ...cautions].join("\n")));
  },
};
