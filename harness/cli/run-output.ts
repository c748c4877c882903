import { join } from "node:path";
import { Option } from "commander";
import type { Game } from "../core/game.js";
import { count } from "../core/words.js";
import type { Verdict } from "../findings/compare.js";
import { commandText, visible } from "../reports/exhibit.js";
import { block, exhibitOf, resultText, shrunkText, verdictLine } from "../reports/terminal.js";
import { writeReports } from "../reports/write.js";
import { type Journal, REPORT_FILES } from "../run/journal.js";
import type { Result } from "../run/result.js";
import type { RunObserver } from "../run/run.js";
import { seedCount } from "../run/seeds.js";
import { DEFAULT_OUT } from "./options.js";
import { progressBar } from "./progress.js";

export interface ReportFlags {
  out: string;
  json?: boolean;
  baseline?: string;
}

export const reportOptions = (): Option[] => [
  new Option("--baseline <dir>", "mark each group new, old or gone since the run in this folder"),
  new Option("--out <dir>", "the folder for findings and reports").default(DEFAULT_OUT),
  new Option("--json", "print the result as one JSON object"),
];

export function publish(game: Game, result: Result, { out, json }: ReportFlags, withGroups: boolean): void {
  writeReports(game, result, out);
  process.exitCode = result.exitCode;
  if (json) console.log(JSON.stringify(result));
  else
    console.log(
      `${withGroups && result.groups.length > 0 ? "\n" : ""}${resultText(game, result, withGroups)}\nReport: ${join(out, REPORT_FILES.html)}`,
    );
  if (json && result.trouble) console.error(`diffrig: ${result.trouble}`);
}

interface NarratorOptions {
  /** The run stops at its first finding, so that is told in full as it comes. Otherwise each gets a line. */
  live: boolean;
  json?: boolean;
  timed: boolean;
}

/** Tells of a run while it goes on. */
export async function narrator(
  game: Game,
  journal: Journal,
  { live, json, timed }: NarratorOptions,
): Promise<RunObserver & { close(): void }> {
  const { plan } = journal.progress;
  const bar = await progressBar("seeds", timed ? undefined : seedCount(plan.seeds, plan.shard));
  const say = (text: string): void => {
    bar.clear();
    (json ? console.error : console.log)(text);
  };
  let seenAs: Verdict | undefined;
  return {
    close: bar.clear,
    compared: (seeds) =>
      bar.update(seeds, journal.findings.size > 0 ? `(${count(journal.findings.size, "finding")})` : ""),
    seen({ seed, name, verdict }, failing) {
      seenAs = verdict;
      const line = verdictLine(seed === null ? name : `Seed ${seed}`, failing);
      say(
        live
          ? `${line} (${count(journal.progress.compared, "seed")} agreed)\n\n${block(commandText(exhibitOf(failing)))}\n`
          : line,
      );
    },
    settled({ name, verdict, message, case: file }) {
      if (verdict !== seenAs) say(visible(`In fresh processes the verdict is "${verdict}": ${message}`));
      if (live) say(`${shrunkText(game, journal.exhibit(name), file, plan.replayFlags)}\n`);
    },
  };
}
