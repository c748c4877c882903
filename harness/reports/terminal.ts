import colors from "picocolors";
import type { Game } from "../core/game.js";
import { indent } from "../core/words.js";
import type { Failure, Verdict } from "../findings/compare.js";
import type { Failing } from "../findings/confirm.js";
import type { Exhibit, Result } from "../run/result.js";
import { caseText, sizeText, visible } from "./exhibit.js";
import { headline, marksOf, membersText, notices, replayCommand } from "./summary.js";

const VERBS: Record<Verdict, string> = {
  diverge: "diverges",
  crash: "crashes an engine",
  hang: "hangs an engine",
  flaky: "is flaky",
  "leaked state": "shows leaked state",
  "invalid case": "is an invalid case",
  "broken invariant": "breaks the invariant",
  "broken relation": "breaks the relation",
  regressed: "has regressed",
};

export function exhibitOf({ case: shown, failure }: Failing): Exhibit {
  return { case: shown, ...failure };
}

/** Such as "Seed 137 diverges at command 19 of 31". */
export function verdictLine(subject: string, { case: { script, via }, failure }: Failing): string {
  return visible(`${subject} ${verbOf(failure)}${placeOf(failure.index, script.length)}${via ? ", through play" : ""}`);
}

function verbOf({ verdict, symptom }: Failure): string {
  return verdict.startsWith("broken") ? `${VERBS[verdict]} "${symptom}"` : VERBS[verdict];
}

function placeOf(index: number | undefined, commands: number): string {
  if (index === undefined) return "";
  return index === 0 ? " at the start" : ` at command ${index} of ${commands}`;
}

/** Indented, with a diff's lines in colour on a terminal. */
export function block(text: string): string {
  // picocolors also colours piped output where CI is set.
  const { red, green } = colors.createColors(colors.isColorSupported && process.stdout.isTTY === true);
  return indent(text.replace(/^-.*/gm, (line) => red(line)).replace(/^\+.*/gm, (line) => green(line)));
}

export function shrunkText(
  game: Game,
  exhibit: Exhibit,
  file: string,
  replayFlags: readonly string[],
  shrunk = true,
): string {
  return [
    `${shrunk ? "Shrunk to" : "Saved as it was, with"} ${sizeText(game, exhibit.case)}: ${file}`,
    block(caseText(game, exhibit)),
    `Replay: ${replayCommand(file, replayFlags)}`,
  ].join("\n\n");
}

/** `withGroups` is false when the one finding has been printed already. */
export function resultText(game: Game, result: Result, withGroups: boolean): string {
  const groups = (withGroups ? result.groups : []).map((group, i) => {
    const { title, leader, exhibit, known } = group;
    const marks = marksOf(group).map((mark) => ` [${mark}]`);
    const heading = visible(`Group ${i + 1}${marks.join("")}: ${title}\n${membersText(group)}`);
    const body = known
      ? visible(`Reason: ${known}`)
      : shrunkText(game, exhibit, leader.case, result.plan.replayFlags, leader.settled);
    return `${heading}\n${body}\n`;
  });
  return [...groups, ...notices(result).map(visible), headline(result)].join("\n");
}
