import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { type Answer, type AnyCase, stackAt, textAt } from "../core/case.js";
import { type Failure, failingStep, isFault } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { firstDifference } from "../core/lines.js";
import { takesPureFunctions } from "../core/make.js";
import type { Shrunk } from "../core/result.js";
import { literalOf } from "../core/rich-values.js";
import { stepText } from "../core/step-text.js";
import { clip, count, indent, visible } from "../core/words.js";

const DIFF_TIMEOUT_MS = 1000;
const MOST_LINES = 60;
const MOST_COLUMNS = 300;
const MOST_STDERR_LINES = 15;
/** V8 prints dozens of these after the line that says what went wrong. */
const NATIVE_FRAME = /^ ?\d+: 0x[\da-f]+ /;

/** What it takes to print a failure: the game, and the engines' names. */
export interface Cast {
  game: LoadedGame;
  engines: string[];
}

/** Calls a function of the game that only makes a report prettier. If it throws, the report goes on without it. */
export function ifItWorks<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}

export function unifiedDiff(names: string[], texts: string[]): string {
  const [left, right] = texts.map((text) => `${text}\n`);
  const options = { timeout: DIFF_TIMEOUT_MS, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(names[0], names[1], left, right, undefined, undefined, options);
  if (patch !== undefined) return patch.slice(0, -1);
  const lines = texts.map((text) => text.split("\n"));
  const at = firstDifference(lines[0], lines[1]);
  return `--- ${names[0]}\n+++ ${names[1]}\n@@ too unlike to diff; line ${at + 1} @@\n-${lines[0][at] ?? ""}\n+${lines[1][at] ?? ""}`;
}

const SHRUNK_WORDS: Record<Shrunk, string> = {
  fully: "Shrunk to",
  partly: "Partly shrunk when its work or time ran out, to",
  not: "Not shrunk; it has",
};

/** Such as "Shrunk to 1 command, 3 minions". */
export function sizeText(game: LoadedGame, { setup, script, before }: AnyCase, shrunk: Shrunk): string {
  const parts = Object.entries({ ...ifItWorks(() => game.parts?.(setup)), "earlier case": before?.length ?? 0 });
  const held = parts.filter(([, n]) => n > 0).map(([noun, n]) => count(n, noun));
  return `${SHRUNK_WORDS[shrunk]} ${[takesPureFunctions(game) ? count(script.length || 1, "input") : count(script.length, "command"), ...held].join(", ")}`;
}

export function setupLines(game: LoadedGame, setup: unknown): string[] {
  return (
    ifItWorks(() => game.render?.setup(setup)) ??
    (setup === null ? [] : [`${takesPureFunctions(game) ? "input" : "setup"}: ${literalOf(setup)}`])
  );
}

export function caseLines(game: LoadedGame, { setup, script }: AnyCase): string[] {
  return [...setupLines(game, setup), ...script.map((step) => `> ${stepText(step)}`)];
}

/** The whole case, then what went wrong. */
export function caseText({ game, engines }: Cast, failure: Failure): string {
  const text = (shown: AnyCase): string => abridge(caseLines(game, shown).join("\n"));
  const earlier = (failure.case.before ?? [])
    .slice(-3)
    .map((first) => `first, in the same process:\n${indent(text(first))}`);
  const { related } = failure;
  const other =
    related &&
    `the related case:\n${indent(text(related.case))}\nit ends with:\n${indent(abridge(lastText(related.answer)))}`;
  return [...earlier, text(failure.case), evidence(engines, failure), other].filter(Boolean).join("\n");
}

/** Only the command that shows the failure, then what went wrong. */
export function commandText(engines: string[], failure: Failure): string {
  const step = failingStep(failure);
  return [...(step === undefined ? [] : [abridge(`> ${stepText(step)}`)]), evidence(engines, failure)].join("\n");
}

/** As `textAt`, with the reason that an engine gave for refusing the setup. */
export function shownAt(answer: Answer, index?: number): string {
  return "error" in answer && answer.detail ? `${textAt(answer)}\n${answer.detail}` : textAt(answer, index);
}

function lastText(answer: Answer): string {
  return shownAt(answer, "frames" in answer ? answer.frames.length - 1 : 0);
}

export function allEngines(engines: readonly string[]): string {
  return engines.length === 2 ? "both engines" : "all the engines";
}

function evidence(engines: string[], failure: Failure): string {
  const tails = failure.answers.flatMap(({ stderr }, i) => {
    const lines = (stderr ?? "").split("\n").filter((line) => !NATIVE_FRAME.test(line));
    return stderr
      ? [`the end of ${engines[i]}'s standard error:\n${indent(abridge(lines.slice(-MOST_STDERR_LINES).join("\n")))}`]
      : [];
  });
  const stacks = failure.answers.flatMap((answer, i) => {
    const stack = isFault(failure) ? undefined : stackAt(answer, failure.index);
    return stack ? [`${engines[i]} threw it:\n${abridge(stack.replace(/^ +/gm, "  "))}`] : [];
  });
  return [abridge(isFault(failure) ? failure.message : difference(engines, failure)), ...stacks, ...tails].join("\n");
}

function difference(engines: string[], failure: Failure): string {
  const { index, message, answers, shown = [0, 1] } = failure;
  const left = answers[shown[0]];
  const texts = answers.map((answer) => textAt(answer, index));
  // With three engines there may be three answers.
  const others = [...texts.keys()].filter(
    (place) => texts[place] !== texts[shown[0]] && texts.indexOf(texts[place]) === place,
  );
  if (others.length > 0)
    return others
      .map((place) =>
        unifiedDiff([engines[shown[0]], engines[place]], [shownAt(left, index), shownAt(answers[place], index)]),
      )
      .join("\n");
  const [kept, got] = [failure.case.expect ?? left, left].map((answer) => shownAt(answer, index));
  return `${message}\n${kept === got ? indent(got) : unifiedDiff(["kept", allEngines(engines)], [kept, got])}`;
}

function abridge(text: string): string {
  const lines = text.split("\n");
  const shown = lines.slice(0, MOST_LINES).map((line) => visible(clip(line, MOST_COLUMNS)));
  if (lines.length > MOST_LINES) shown.push(`... and ${count(lines.length - MOST_LINES, "more line")}`);
  return shown.join("\n");
}
