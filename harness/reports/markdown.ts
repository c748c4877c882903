import type { Game } from "../core/game.js";
import type { Result } from "../run/result.js";
import { caseText, visible } from "./exhibit.js";
import { headline, marksOf, membersText, notices, replayCommand, whatRan } from "./summary.js";

/** A job summary may hold only so much; the other reports have every group. */
const MOST_GROUPS = 20;

export function markdownReport(game: Game, result: Result): string {
  const groups = result.groups
    .slice(0, MOST_GROUPS)
    .flatMap((group, i) => [
      `## ${i + 1}. ${plain([...marksOf(group), group.title].join(": "))}`,
      plain(membersText(group)),
      group.known ? `Reason: ${plain(group.known)}` : fenced("diff", caseText(game, group.exhibit)),
      fenced("sh", visible(replayCommand(group.leader.case, result.plan.replayFlags))),
    ]);
  const more =
    result.groups.length > MOST_GROUPS ? [`${result.groups.length - MOST_GROUPS} more groups are in report.html.`] : [];
  const facts = [...whatRan(result), ...notices(result)].map((line) => `- ${plain(line)}`).join("\n");
  return `${[`# diffrig: ${plain(headline(result))}`, facts, ...groups, ...more].join("\n\n")}\n`;
}

function plain(text: string): string {
  return visible(text).replace(/[\\`*_[\]<>&|~#$@\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function fenced(language: string, text: string): string {
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
