import colors from "picocolors";
import { type Failure, restored, type Verdict } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { type Diagnosis, engineNames, type Group, type Result, type Shrunk } from "../core/result.js";
import { clip, count, indent, listed, visible } from "../core/words.js";
import { blameText, groupCommands, historyLines, marksOf, runCommands, suspectText, variantText } from "./advice.js";
import { commitText } from "./facts.js";
import { type Cast, caseText, sizeText } from "./failure-text.js";
import { headline, membersText, notices, unexaminedText } from "./summary.js";

/** The terminal gets this many groups, and as many heaps of unexamined findings. The report page has the rest. */
const MOST_PRINTED = 25;
const RULE_COLUMNS = 160;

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

/** Such as "Seed 137 diverges at command 19 of 31". */
export function verdictLine(subject: string, { verdict, symptom, index, case: { script, via } }: Failure): string {
  const verb = verdict.startsWith("broken") ? `${VERBS[verdict]} "${symptom}"` : VERBS[verdict];
  const at = index === 0 ? " at the start" : ` at command ${index} of ${script.length}`;
  const place = index === undefined || script.length === 0 ? "" : at;
  return visible(`${subject} ${verb}${place}${via ? `, through ${via}` : ""}`);
}

/** Indented, with a diff's lines in colour on a terminal. */
export function block(text: string): string {
  // picocolors also colours piped output where CI is set.
  const { red, green } = colors.createColors(colors.isColorSupported && process.stdout.isTTY === true);
  return indent(text.replace(/^[-!].*/gm, (line) => red(line)).replace(/^\+.*/gm, (line) => green(line)));
}

export function shrunkText(cast: Cast, failure: Failure, shrunk: Shrunk, file?: string): string {
  return `${sizeText(cast.game, failure.case, shrunk)}${file ? `: ${file}` : ""}\n\n${block(caseText(cast, failure))}\n`;
}

export function diagnosisText(diagnosis: Partial<Diagnosis>, failure: Failure): string[] {
  const { rules = [], suspects = [] } = diagnosis;
  return [
    `${blameText(diagnosis, failure)}.`,
    ...rules.map(({ id, text }) => `Rule ${id}: ${clip(text.replace(/\s+/g, " "), RULE_COLUMNS)}`),
    ...(suspects.length > 0 ? [`Suspects:\n${indent(suspects.map(suspectText).join("\n"))}`] : []),
  ].map(visible);
}

function groupText(cast: Cast, { plan, folder }: Result, group: Group, number: number): string {
  const { id, title, leader, known } = group;
  const exhibit = restored(group.exhibit);
  const marks = marksOf(group).map((mark) => ` [${mark}]`);
  const heading = visible(`Group ${number}${marks.join("")}: ${title}\n${membersText(group)} (id ${id})`);
  if (known !== undefined) return `${heading}\n${visible(`Reason: ${known}`)}\n`;
  const commands = folder === undefined ? [] : groupCommands(group, plan, folder);
  return [
    heading,
    shrunkText(cast, exhibit, leader.shrunk ?? "fully", leader.case),
    ...diagnosisText(group, exhibit),
    ...historyLines(group),
    ...(group.variants ?? []).map(variantText).map(visible),
    ...commands.map(([label, command]) => `${label}: ${command}`),
    "",
  ].join("\n");
}

export function resultText(game: LoadedGame, result: Result): string {
  const { plan, groups, unexamined } = result;
  const cast = { game, engines: engineNames(plan) };
  const left = Math.max(0, groups.length - MOST_PRINTED) + Math.max(0, unexamined.length - MOST_PRINTED);
  const records = Object.values(plan.engines);
  const commits = [...new Set(records.flatMap((record) => commitText(record) ?? []))].map((text) => {
    const names = records.filter((record) => commitText(record) === text).map(({ name }) => name);
    return `${listed(names)} ran from ${text}.`;
  });
  return [
    ...groups.slice(0, MOST_PRINTED).map((group, i) => groupText(cast, result, group, i + 1)),
    ...[
      ...unexamined.slice(0, MOST_PRINTED).map(unexaminedText),
      ...(left > 0 ? [`The report has ${count(left, "more entry", "more entries")}.`] : []),
      ...(groups.length > 0 ? commits : []),
      ...notices(result),
      ...runCommands(result, result.folder ?? "DIR").map((command) => command.join(": ")),
      headline(result),
    ].map(visible),
  ].join("\n");
}
