/** The `match` of a known divergence: the user's own rule, which needs no pin. */

import { type Failure, failingStep, type Match } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { inHook } from "../core/hooks.js";
import { stepLine } from "../core/step-text.js";
import { ownLinesOf } from "./signs.js";

type Entries = readonly { reason: string; match?: Match }[];

/** A pattern may take for ever, and the error must then name its entry. */
function inPattern<T>(reason: string, test: () => T): T {
  return inHook(`the "match" of the known divergence "${reason}"`, undefined, test);
}

function linePatterns(known: Entries): { reason: string; pattern: RegExp }[] {
  return known.flatMap(({ reason, match }) =>
    match?.lines && !match.command ? [{ reason, pattern: RegExp(match.lines) }] : [],
  );
}

/** The game as a run compares it. An entry that gives only `lines` has those lines left out of every frame. */
export function underPatterns(given: LoadedGame, known: Entries): LoadedGame {
  const commands = known.filter(({ match }) => match?.command && !match.crash);
  const isKnownStep = (step: unknown): boolean =>
    commands.some(({ reason, match }) => inPattern(reason, () => RegExp(match?.command ?? "").test(stepLine(step))));
  const game = commands.length > 0 ? { ...given, isKnownStep } : given;
  const patterns = linePatterns(known);
  if (patterns.length === 0) return game;
  const normalize = (frame: string): string => {
    let lines = (game.normalize?.(frame) ?? frame).split("\n");
    for (const { reason, pattern } of patterns)
      lines = inPattern(reason, () => lines.filter((line) => !pattern.test(line)));
    return lines.join("\n");
  };
  return { ...game, normalize };
}

/** The reason for which a line of this failure is left out. */
export function reasonByLines(known: Entries, failure: Failure): string | undefined {
  const lines = ownLinesOf(failure).flat();
  return linePatterns(known).find(({ reason, pattern }) =>
    inPattern(reason, () => lines.some((line) => pattern.test(line))),
  )?.reason;
}

export function reasonByMatch(known: Entries, failure: Failure): string | undefined {
  const whole = known.find(({ reason, match }) => match && inPattern(reason, () => matches(match, failure)));
  // Several entries may each leave out some of the lines.
  const isLeftOut = (line: string): boolean =>
    linePatterns(known).some(({ reason, pattern }) => inPattern(reason, () => pattern.test(line)));
  const areLeftOut = failure.verdict === "diverge" && ownLinesOf(failure).flat().every(isLeftOut);
  return whole?.reason ?? (areLeftOut ? reasonByLines(known, failure) : undefined);
}

function matches({ command, lines, crash }: Match, failure: Failure): boolean {
  const step = failingStep(failure);
  if (command !== undefined && (step === undefined || !RegExp(command).test(stepLine(step)))) return false;
  // A pattern for wrong output says nothing of a crash, a leak or a broken oracle.
  if (crash === undefined)
    return (
      failure.verdict === "diverge" &&
      ownLinesOf(failure).every((own) => own.every((line) => RegExp(lines ?? "").test(line)))
    );
  return crashesWith(crash, failure);
}

function crashesWith(pattern: string, { answers }: Failure): boolean {
  const faults = answers.filter((answer) => "fault" in answer);
  return faults.length > 0 && faults.every(({ message, stderr }) => RegExp(pattern, "m").test(`${message}\n${stderr}`));
}

/** Whether a `crash` pattern matches the smaller case and not the one that was seen. Shrinking has then slipped to a known bug. */
export function slipsIntoKnownCrash(known: Entries, seen: Failure, smaller: Failure): boolean {
  return known.some(({ reason, match: { crash } = {} }) =>
    inPattern(reason, () => crash !== undefined && crashesWith(crash, smaller) && !crashesWith(crash, seen)),
  );
}
