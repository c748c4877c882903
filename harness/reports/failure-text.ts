import { type Answer, type AnyCase, stackAt, textAt } from "../core/case.js";
import { type Failure, failingStep, isFault } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { takesPureFunctions } from "../core/make.js";
import type { Shrunk } from "../core/result.js";
import { literalOf } from "../core/rich-values.js";
import { stepText } from "../core/step-text.js";
import { count, indent } from "../core/words.js";
import { counterpartsOf } from "./counterparts.js";
import { abridge, markedFrame, shortDiff } from "./diff-text.js";

const MOST = { stderrLines: 15, setupLines: 40, steps: 40, earlierCases: 3 };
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

function stepLines(script: unknown[]): string[] {
  return script.map((step) => `> ${stepText(step)}`);
}

export function caseLines(game: LoadedGame, { setup, script }: AnyCase): string[] {
  return [...setupLines(game, setup), ...stepLines(script)];
}

/** The last of the cases that ran first in the same process, each under a heading. */
export function earlierTexts({ before = [] }: AnyCase, text: (earlier: AnyCase) => string, most: number): string[] {
  const left = before.length - most;
  return [
    ...(left > 0 ? [`first, in the same process: ${count(left, "case")} that only the case's file holds`] : []),
    ...before
      .slice(-most)
      .map((first) => `${left > 0 ? "then" : "first"}, in the same process:\n${indent(text(first))}`),
  ];
}

/** The whole case, then what went wrong. */
export function caseText({ game, engines }: Cast, failure: Failure): string {
  // Apart, so that a long setup never pushes out the failing step.
  const text = ({ setup, script }: AnyCase): string =>
    [abridge(setupLines(game, setup).join("\n"), MOST.setupLines), abridge(stepLines(script).join("\n"), MOST.steps)]
      .filter(Boolean)
      .join("\n");
  const { case: whole, related, index = whole.script.length } = failure;
  const later = whole.script.length - index;
  return [
    ...earlierTexts(whole, text, MOST.earlierCases),
    text({ ...whole, script: whole.script.slice(0, index) }),
    later > 0 && `(it fails here; the case has ${count(later, "more command")})`,
    related && `the related case:\n${indent(text(related.case))}`,
    evidence(engines, failure),
  ]
    .filter(Boolean)
    .join("\n");
}

const placeText = (index?: number): string => (index ? `after command ${index}` : "at the start");

/** Only the command that shows the failure, then what went wrong. */
export function commandText(engines: string[], failure: Failure): string {
  const step = failingStep(failure);
  return [...(step === undefined ? [] : [abridge(`> ${stepText(step)}`)]), evidence(engines, failure)].join("\n");
}

/** As `textAt`, with the reason that an engine gave for refusing the setup. */
export function shownAt(answer: Answer, index?: number): string {
  return "error" in answer && answer.detail ? `${textAt(answer)}\n${answer.detail}` : textAt(answer, index);
}

export function allEngines(engines: readonly string[]): string {
  return engines.length === 2 ? "both engines" : "all the engines";
}

function evidence(engines: string[], failure: Failure): string {
  const tails = failure.answers.flatMap(({ stderr }, i) => {
    const lines = (stderr ?? "").split("\n").filter((line) => !NATIVE_FRAME.test(line));
    return stderr
      ? [`the end of ${engines[i]}'s standard error:\n${indent(abridge(lines.slice(-MOST.stderrLines).join("\n")))}`]
      : [];
  });
  const stacks = failure.answers.flatMap((answer, i) => {
    const stack = isFault(failure) ? undefined : stackAt(answer, failure.index);
    return stack ? [`${engines[i]} threw it:\n${abridge(stack.replace(/^ +/gm, "  "))}`] : [];
  });
  return [isFault(failure) ? abridge(failure.message) : difference(engines, failure), ...stacks, ...tails].join("\n");
}

function difference(engines: string[], failure: Failure): string {
  const { index, message, answers, shown = [0, 1] } = failure;
  const left = answers[shown[0]];
  const [kept, got] = [failure.case.expect ?? left, left].map((answer) => shownAt(answer, index));
  const texts = answers.map((answer) => textAt(answer, index));
  const who = new Set(texts).size > 1 ? engines[shown[0]] : allEngines(engines);
  if (failure.verdict === "regressed" && kept !== got)
    return `${abridge(message)}\n${shortDiff(["kept", who], [kept, got])}`;
  // With three engines there may be three answers.
  const others = [...texts.keys()].filter(
    (place) => texts[place] !== texts[shown[0]] && texts.indexOf(texts[place]) === place,
  );
  const diffs = others.map((place) =>
    shortDiff([engines[shown[0]], engines[place]], [shownAt(left, index), shownAt(answers[place], index)]),
  );
  if (diffs.length > 0 && !failure.related)
    return [...(failure.verdict === "broken invariant" ? [abridge(message)] : []), ...diffs].join("\n");
  return `${abridge(message)}\n${failure.related ? relationText(failure, failure.related.answer) : markedFrame(got, failure.lines)}`;
}

/** The two frames that a relation holds against each other. With no lines to mark, a diff keeps the difference in view. */
function relationText(failure: Failure, related: Answer): string {
  const [places] = counterpartsOf(failure);
  const texts = [failure.answers[failure.breakers?.[0] ?? 0], related].map((answer, i) => shownAt(answer, places[i]));
  const names = ["the case", "the related case"].map((name, i) => `${name} ${placeText(places[i])}`);
  if (!failure.lines?.length && texts[0] !== texts[1]) return shortDiff(names, texts);
  return texts.map((text, i) => `${names[i]}:\n${markedFrame(text, failure.lines)}`).join("\n");
}
