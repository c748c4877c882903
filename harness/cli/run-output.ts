import { join } from "node:path";
import { generatorFlags } from "../core/choices.js";
import { restored, type Verdict } from "../core/failure.js";
import type { ProgressEvent } from "../core/options.js";
import { engineNames } from "../core/result.js";
import { seedCount } from "../core/seeds.js";
import { count, visible } from "../core/words.js";
import { jsonOf } from "../core/written.js";
import { commandText } from "../reports/failure-text.js";
import { branchesText } from "../reports/search.js";
import { block, resultText, verdictLine } from "../reports/terminal.js";
import { REPORT_FILES } from "../run/publish.js";
import type { Ended } from "../run/run.js";
import { onGitHub, type ReportFlags } from "./github.js";
import { print } from "./output.js";
import { type ProgressBar, progressBar } from "./progress.js";

/** While the run goes on, findings beyond this number are only counted. */
const MOST_TOLD = 20;

/** Does a run's work, and prints what came of it. */
export function reporting(flags: ReportFlags, work: () => Promise<Ended>): Promise<void> {
  return onGitHub(flags, async () => {
    const ended = await work();
    printResult(ended, flags);
    return ended;
  });
}

function printResult({ game, result }: Ended, { json }: ReportFlags): void {
  process.exitCode = result.exitCode;
  const text = (): string =>
    `${result.groups.length > 0 ? "\n" : ""}${resultText(game, result)}\nReport: ${join(result.folder ?? "", REPORT_FILES.html)}`;
  print(json ? jsonOf(result) : text());
  if (result.trouble && (json || result.stop === "failed")) console.error(visible(`diffrig: ${result.trouble}`));
}

interface NarratorOptions {
  /** The run stops at its first finding, so that one's diff is shown as soon as it comes. Otherwise each gets a line. */
  live: boolean;
  json?: boolean;
  timed: boolean;
}

/** Tells of a run while it goes on. */
export function narrator({ live, json, timed }: NarratorOptions): { tell(event: ProgressEvent): void; close(): void } {
  let bar: ProgressBar | undefined;
  let engines: string[] = [];
  let [runFlags, branches] = ["", ""];
  const told = new Map<string, Verdict>();
  const say = (text: string): void => {
    bar?.clear();
    (json ? console.error : print)(text);
  };
  return {
    close: () => bar?.clear(),
    async tell(event) {
      if (event.type === "started") {
        engines = engineNames(event.plan);
        runFlags = generatorFlags(event.plan.generatorChoice).join(" ");
        bar = await progressBar("seeds", timed ? undefined : seedCount(event.plan.seeds, event.plan.shard));
      } else if (event.type === "compared") {
        const notes = [event.findings > 0 && count(event.findings, "finding"), branches].filter(Boolean);
        bar?.update(event.compared, notes.length > 0 ? `(${notes.join("; ")})` : "");
      } else if (event.type === "step") {
        console.error(visible(event.text));
      } else if (event.type === "searched") {
        branches = branchesText(event.search);
      } else if (event.type === "found" && told.size < MOST_TOLD) {
        const { name, seed } = event;
        const failure = restored(event.failure);
        told.set(name, failure.verdict);
        // Under `avoid`, a seed's case is not the one that the run's own flags give.
        const flags = generatorFlags(failure.case.origin?.options).join(" ");
        const madeWith = seed === null || flags === runFlags ? "" : ` (made with ${flags})`;
        const line = verdictLine(seed === null ? name : `Seed ${seed}`, failure) + madeWith;
        say(live ? `${line}\n\n${block(commandText(engines, failure))}` : line);
        if (told.size === MOST_TOLD) say("Further findings are counted, and come in the report.");
      } else if (event.type === "examined") {
        const { name, verdict, message, behind } = event.finding;
        const where = behind ? "Behind that known difference" : "In fresh processes";
        if (verdict !== (told.get(name) ?? verdict)) say(visible(`${where} the verdict is "${verdict}": ${message}`));
      }
    },
  };
}
