import { restored } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { engineNames, type Group, type Result } from "../core/result.js";
import { visible } from "../core/words.js";
import { blameText, historyLines, marksOf, nextCommands, suspectText, variantText } from "./advice.js";
import { caseText } from "./failure-text.js";
import { headline, membersText, notices, unexaminedText, whatRan } from "./summary.js";

/** A job summary may hold only so much; the other reports have every group. */
const MOST_GROUPS = 20;

export function markdownReport(game: LoadedGame, result: Result): string {
  const { groups, unexamined } = result;
  const facts = [
    ...whatRan(result).map((fact) => fact.join(": ")),
    ...notices(result),
    ...unexamined.slice(0, MOST_GROUPS).map(unexaminedText),
  ];
  const shown = groups.slice(0, MOST_GROUPS).map((group, i) => groupMarkdown(game, result, group, `${i + 1}. `));
  const more = groups.length > MOST_GROUPS ? [`${groups.length - MOST_GROUPS} more groups are in report.html.`] : [];
  return `${[`# diffrig: ${plain(headline(result))}`, bullets(facts), ...shown, ...more].join("\n\n")}\n`;
}

/** Its commands work from the report's folder, wherever that has been copied to. */
export function groupMarkdown(game: LoadedGame, { plan }: Result, group: Group, number = ""): string {
  const { title, known, leader, exhibit, rules = [], suspects = [] } = group;
  const causes = [
    blameText(group),
    ...rules.map(({ id, text }) => `Rule ${id}: ${text.split("\n\n")[0].replace(/\s+/g, " ")}`),
    ...suspects.map((suspect) => `Suspect: ${suspectText(suspect)}`),
    ...historyLines(group),
    ...(group.variants ?? []).map(variantText),
  ];
  const commands = nextCommands(group, plan, `${leader.name}/case.json`, ".").filter(([label]) =>
    /^(Replay|Bisect)/.test(label),
  );
  return [
    `## ${number}${plain([...marksOf(group), title].join(": "))}`,
    plain(`${membersText(group)} (id ${group.id})`),
    ...(known === undefined
      ? [fenced("diff", caseText({ game, engines: engineNames(plan) }, restored(exhibit))), bullets(causes)]
      : [`Reason: ${plain(known)}`]),
    fenced("sh", visible(["# In the report's folder:", ...commands.map(([, command]) => command)].join("\n"))),
  ].join("\n\n");
}

export function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${plain(line)}`).join("\n");
}

function plain(text: string): string {
  return visible(text).replace(/[\\`*_[\]<>&|~#$@\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function fenced(language: string, text: string): string {
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
