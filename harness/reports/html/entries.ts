/** The page's list: one entry for each group, and one for each heap of findings that were not examined. */
import { isFault, restored, shownTexts } from "../../core/failure.js";
import type { LoadedGame, Rule } from "../../core/game.js";
import { differingLines } from "../../core/lines.js";
import type { Group, Result, Unexamined } from "../../core/result.js";
import { clip } from "../../core/words.js";
import { groupBlameText, groupCommands, historyLines, marksOf } from "../advice.js";
import { whatRan } from "../facts.js";
import { caseLines } from "../failure-text.js";
import { bullets, groupMarkdown } from "../markdown.js";
import { type Markup, markup } from "../markup.js";
import type { Entry } from "../page-data.js";
import { membersText, sortedNames, unexaminedText } from "../summary.js";
import { commandsView, FOLDER_SLOT } from "./commands.js";

/** A search looks into this many characters of a case, and as many of its difference. */
const MOST_SEARCHED = 10_000;

export interface ShownEntry {
  id: string;
  entry: Entry;
  view: Markup;
}

/** An entry's badges are also the filters that find it, so the two cannot disagree. */
function labelsOf(group: Group): string[] {
  const old = group.known === undefined ? "still failing" : `old at ${group.past}`;
  const labels = marksOf(group).map((mark) => (mark === "old" ? old : mark));
  return labels.length > 0 ? labels : ["open"];
}

export function toolbar(entries: ShownEntry[]): Markup | undefined {
  if (entries.length === 0) return undefined;
  const all = entries.flatMap(({ entry }) => entry.labels);
  const button = (label: string, text: string, n: number): Markup =>
    markup`<button type="button" data-filter="${label}">${text[0].toUpperCase()}${text.slice(1)} (${n})</button>`;
  const choices = [...new Set(all)].map((label) => button(label, label, all.filter((one) => one === label).length));
  return markup`<div class="toolbar"><div role="group" aria-label="Filter">${button("", "all", entries.length)}${choices}</div>
<input type="search" id="search" aria-label="Search the groups" placeholder='Words, a seed, or a "phrase"'></div><p id="shown" class="dim" role="status"></p>`;
}

function entryView(id: string, { labels }: Entry, title: string, members: string, body: Markup): Markup {
  const badges = labels.map((label) => markup`<span class="badge" data-label="${label}">${label}</span>`);
  return markup`<details class="group" id="${id}"><summary>${badges}<h2>${title}</h2> <span class="dim">${members}</span></summary>
${body}</details>
`;
}

export function groupEntry(game: LoadedGame, result: Result, group: Group): ShownEntry {
  const { id, title, known, leader, rules = [], suspects = [], variants = [] } = group;
  const facts = bullets(whatRan(result).map((fact) => fact.join(": ")));
  const entry: Entry = {
    labels: labelsOf(group),
    members: sortedNames(group.members),
    leader: leader.name,
    variants: Object.fromEntries(variants.map((variant) => [variant.id, variant.leader.name])),
    about: [group, ...variants].map((one) => aboutText(game, one)).join("\n"),
    rules: rules.map(({ text }) => text).join("\n"),
    markdown: `${groupMarkdown(game, result, group)}\n\n## What ran\n\n${facts}\n`,
  };
  // The viewer has the replay command of whichever finding it shows.
  const commands = groupCommands(group, result.plan, FOLDER_SLOT).slice(1);
  const suspectViews = suspects.map(
    ({ file, line, name, engine, score }) =>
      markup`<li><code>${file}:${line}</code> ${name} <span class="dim">${engine}, score ${score.toFixed(2)}</span></li>`,
  );
  const body = markup`<p>${known === undefined ? `${groupBlameText(group)}.` : `Reason: ${known}`}</p>
${historyLines(group).map((line) => markup`<p class="history">${line}</p>`)}
<div class="viewer"></div>
${variants.length > 0 && markup`<h3>Likely the same bug</h3><ul>${variants.map(variantView)}</ul>`}
${rules.length > 0 && markup`<h3>Rules of the spec that ${group.cause.verdict.startsWith("broken") ? "it checks" : "may decide"}</h3>${rules.map(ruleView)}`}
${suspects.length > 0 && markup`<h3>Suspects</h3><ol>${suspectViews}</ol>`}
<h3>What next</h3>${commandsView(result, commands)}
<button type="button" data-markdown="${id}">Copy as Markdown</button>`;
  return { id, entry, view: entryView(id, entry, title, `${membersText(group)} (id ${id})`, body) };
}

/** What is particular to a group. The lines on which the engines agree are much the same in every group. */
function aboutText(game: LoadedGame, { id, title, known, exhibit, rules = [], suspects = [] }: Group): string {
  const failure = restored(exhibit);
  const stderrs = isFault(failure) ? failure.answers.flatMap((answer) => ("fault" in answer ? answer.stderr : [])) : [];
  const differing = isFault(failure) ? stderrs : differingLines(...shownTexts(failure)).flat();
  const texts = [caseLines(game, failure.case), [...(failure.lines ?? []), ...differing]];
  return [
    ...[id, title, known ?? "", failure.message],
    ...rules.map((rule) => rule.id),
    ...suspects.map(({ name, file }) => `${name} ${file}`),
    ...texts.map((lines) => clip(lines.join("\n"), MOST_SEARCHED)),
  ].join("\n");
}

function variantView(variant: Group): Markup {
  return markup`<li><a href="#finding=${encodeURIComponent(variant.leader.name)}">${variant.title}</a> <span class="dim">${membersText(variant)} (id ${variant.id})</span></li>`;
}

/** The script renders the Markdown. */
function ruleView({ id, text }: Rule, place: number): Markup {
  return markup`<details class="rule"${place === 0 && markup` open`}><summary>${id}</summary><div class="rule-text">${text.replaceAll("\r\n", "\n")}</div></details>`;
}

export function heapEntry(heap: Unexamined, place: number): ShownEntry {
  const [id, members] = [`unexamined-${place + 1}`, sortedNames(heap.members)];
  const about = `${heap.verdict} ${heap.symptom}`;
  const entry: Entry = { labels: ["not examined"], members, leader: members[0], variants: {}, about, rules: "" };
  const body = markup`<p>${unexaminedText(heap)}. They may hold a bug that no group shows. <code>--examine-all</code> examines every finding.</p>
<div class="viewer"></div>`;
  return { id, entry, view: entryView(id, entry, `${heap.verdict}: ${heap.symptom}`, membersText(heap), body) };
}
