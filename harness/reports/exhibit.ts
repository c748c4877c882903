import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { SIDES } from "../core/case.js";
import type { Game } from "../core/game.js";
import { clip, count, indent } from "../core/words.js";
import { firstDifference, textAt } from "../findings/compare.js";
import type { Exhibit } from "../run/result.js";

const DIFF_TIMEOUT_MS = 1000;
const MOST_LINES = 60;
const MOST_COLUMNS = 300;

/** Control characters as escapes: they would act on a terminal, break XML, or hide a difference. */
export function visible(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]|[\p{Cs}\uFEFF\uFFFE\uFFFF]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function unifiedDiff(names: [string, string], texts: [string, string]): string {
  const [left, right] = texts.map((text) => `${text}\n`);
  const options = { timeout: DIFF_TIMEOUT_MS, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(...names, left, right, undefined, undefined, options);
  if (patch !== undefined) return patch.slice(0, -1);
  const lines = texts.map((text) => text.split("\n"));
  const at = firstDifference(lines[0], lines[1]);
  return `--- ${names[0]}\n+++ ${names[1]}\n@@ too unlike to diff; line ${at + 1} @@\n-${lines[0][at] ?? ""}\n+${lines[1][at] ?? ""}`;
}

/** Such as "1 command, 3 minions". */
export function sizeText(game: Game, { setup, script, before }: Exhibit["case"]): string {
  const parts = Object.entries({ ...game.parts?.(setup), "earlier case": before?.length ?? 0 }).filter(
    ([, n]) => n > 0,
  );
  return [count(script.length, "command"), ...parts.map(([noun, n]) => count(n, noun))].join(", ");
}

export function setupLines(game: Game, setup: unknown): string[] {
  return game.render?.setup(setup) ?? [`setup: ${JSON.stringify(setup)}`];
}

/** The whole case, then what went wrong. */
export function caseText(game: Game, exhibit: Exhibit): string {
  const lines = ({ setup, script }: Exhibit["case"]): string =>
    abridge([...setupLines(game, setup), ...script.map((line) => `> ${line}`)].join("\n"));
  const earlier = (exhibit.case.before ?? [])
    .slice(-3)
    .map((first) => `first, in the same process:\n${indent(lines(first))}`);
  return [...earlier, lines(exhibit.case), evidence(exhibit)].filter(Boolean).join("\n");
}

/** Only the command that shows the failure, then what went wrong. */
export function commandText(exhibit: Exhibit): string {
  const line = exhibit.index ? exhibit.case.script[exhibit.index - 1] : undefined;
  return [...(line === undefined ? [] : [abridge(`> ${line}`)]), evidence(exhibit)].join("\n");
}

function evidence(exhibit: Exhibit): string {
  const { a, b, index, message } = exhibit;
  if ("fault" in a || "fault" in b) {
    const tails = SIDES.flatMap((side) => {
      const answer = exhibit[side];
      return "fault" in answer && answer.stderr
        ? [`the end of engine-${side}'s standard error:`, indent(answer.stderr)]
        : [];
    });
    return abridge([message, ...tails].join("\n"));
  }
  const [left, right] = [textAt(a, index), textAt(b, index)];
  if (left !== right) return abridge(unifiedDiff(["engine-a", "engine-b"], [left, right]));
  const kept = exhibit.case.expect ? textAt(exhibit.case.expect, index) : left;
  return abridge(`${message}\n${kept === left ? indent(left) : unifiedDiff(["kept", "both engines"], [kept, left])}`);
}

function abridge(text: string): string {
  const lines = text.split("\n");
  const shown = lines.slice(0, MOST_LINES).map((line) => visible(clip(line, MOST_COLUMNS)));
  return [
    ...shown,
    ...(lines.length > MOST_LINES ? [`... and ${count(lines.length - MOST_LINES, "more line")}`] : []),
  ].join("\n");
}
