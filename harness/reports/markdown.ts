import { restored } from "../core/failure.js";
import type { LoadedGame, Rule } from "../core/game.js";
import { engineNames, type Group, type Result } from "../core/result.js";
import { clip, count, visible } from "../core/words.js";
import { jsonOf } from "../core/written.js";
import {
  type Command,
  caseCommands,
  caseFileIn,
  filingCommands,
  groupBlameText,
  historyLines,
  marksOf,
  runCommands,
  suspectText,
  variantText,
} from "./advice.js";
import { shortfallText, whatRan } from "./facts.js";
import { caseText } from "./failure-text.js";
import { headline, membersText, notices, unexaminedText } from "./summary.js";

/** GitHub drops a summary of more than 1 MiB whole. The rest is left for what the step adds to it. */
const MOST_BYTES = 900_000;
/** These keep the part above the groups far below that. */
const MOST = { facts: 100, characters: 1500 };
/** A longer case is named by its file. */
const MOST_INLINE = 10_000;
const STANDINGS = ["✅ Green", "❌ Red", "⚠️ Not green"];

/** How a reader gets the report, and the folder that it is then in. */
export interface Download {
  command: string;
  folder: string;
}

export function markdownReport(game: LoadedGame, result: Result, download?: Download): string {
  const { groups, unexamined, exitCode } = result;
  const facts = [...notices(result), ...unexamined.map(unexaminedText)];
  const shownFacts = facts.length > MOST.facts ? [...facts.slice(0, MOST.facts), "report.html has more."] : facts;
  const commands = runCommands(result, download?.folder ?? result.folder ?? ".");
  if (download) commands.unshift(["Get the report", download.command]);
  const parts = [
    `# diffrig: ${STANDINGS[exitCode]}${exitCode === 0 && shortfallText(result) ? " as far as it went" : ""}: ${plain(headline(result))}`,
    bullets(shownFacts),
    commands.length > 0 ? shell(commands) : "",
  ];
  const last = `## What ran\n\n${bullets(whatRan(result).map((fact) => fact.join(": ")))}`;
  const bytesOf = (text: string): number => new TextEncoder().encode(text).length + "\n\n".length;
  let [room, left] = [MOST_BYTES - bytesOf([...parts, last].join("\n\n")), 0];
  for (const [i, group] of groups.entries()) {
    const text = groupMarkdown(game, result, group, `${i + 1}. `, download);
    if (bytesOf(text) > room) left++;
    else room -= bytesOf(parts[parts.push(text) - 1]);
  }
  const more = left > 0 ? `report.html has ${count(left, "more group")}.` : "";
  return `${[...parts, more, last].filter(Boolean).join("\n\n")}\n`;
}

/** For a run that has no result. */
export function failureMarkdown(message: string): string {
  return `# diffrig: ${STANDINGS[2]}: it could not run\n\n${fenced("text", visible(clip(message, MOST_INLINE)))}\n`;
}

/** Text cannot tell where it has been moved to, so its commands hold the case itself. */
export function groupMarkdown(
  game: LoadedGame,
  result: Result,
  group: Group,
  number = "",
  download?: Download,
): string {
  const { title, known, leader, exhibit, rules = [], suspects = [] } = group;
  const { plan } = result;
  const causes = [
    groupBlameText(group),
    ...suspects.map((suspect) => `Suspect: ${suspectText(suspect)}`),
    ...historyLines(group),
    ...(group.variants ?? []).map(variantText),
  ];
  const json = jsonOf({ format: 1, ...exhibit.case });
  const source = json.length <= MOST_INLINE ? json : caseFileIn(download?.folder ?? result.folder ?? ".", leader.name);
  const commands = [
    ...caseCommands(group, plan, source),
    ...(download ? filingCommands(group, plan, download.folder) : []),
  ];
  return [
    `## ${number}${plain([...marksOf(group), title].join(": "))}`,
    plain(`${membersText(group)} (id ${group.id}). The report has its case as ${leader.name}/case.json.`),
    ...(known === undefined
      ? [
          fenced("diff", caseText({ game, engines: engineNames(plan) }, restored(exhibit))),
          bullets(causes),
          ...rules.map(ruleMarkdown),
        ]
      : [`Reason: ${plain(known)}`]),
    shell(commands),
  ].join("\n\n");
}

export function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${plain(line)}`).join("\n");
}

/** Each has a block of its own, since a block is copied whole. */
function shell(commands: readonly Command[]): string {
  return commands.map(([label, line]) => `${plain(label)}:\n\n${fenced("sh", visible(line))}`).join("\n\n");
}

/** A rule's text is Markdown. If it may hold HTML or an image, it is shown as it was written. */
function ruleMarkdown({ id, text }: Rule): string {
  const body = visible(text.replaceAll("\r\n", "\n"));
  // The end of a quote also ends whatever the text has left open.
  const quoted = /<[a-z/!?]|!\[|\]:/i.test(body)
    ? fenced("text", body)
    : body.replace(/^/gm, "> ").replace(/^> $/gm, ">");
  return `Rule ${plain(id)}:\n\n${quoted}`;
}

/** People read copied Markdown unrendered too, so a backslash is used wherever it will do. */
function plain(text: string): string {
  const entities: Record<string, string> = { "<": "&lt;", "\n": " " };
  return visible(clip(text, MOST.characters))
    .replace(/[\\`*_[\]<>&|~#$@\n]/g, (character) => entities[character] ?? `\\${character}`)
    .replace(/^(\s*\d*)([-+.)])(?= |$)/, "$1\\$2");
}

function fenced(language: string, text: string): string {
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
