import type { LoadedGame } from "../core/game.js";
import { engineNames, type Finding, type Group, type Result, type Unexamined } from "../core/result.js";
import { count, shellWord } from "../core/words.js";
import { blameText, type Command, groupCommands, historyLines, marksOf, runCommands } from "./advice.js";
import { type CaseStore, packedFindings } from "./html-cases.js";
import { heatMap, trend } from "./html-charts.js";
import { bullets, groupMarkdown } from "./markdown.js";
import { Markup, markup } from "./markup.js";
import type { PageData } from "./page-data.js";
import { functionText } from "./search.js";
import { headline, membersText, notices, unexaminedText, whatRan } from "./summary.js";

/** The page shows this many. result.json has all. */
const MOST = { groups: 150, heaps: 50 };
const STANDINGS = [
  ["green", "✓ Green: the planned work was done, and every difference is accounted for"],
  ["red", "✗ Red: there are findings"],
  ["amber", "? Not green: the rig cannot tell"],
];
/** Stands for the run's folder in a command, since only the browser knows where the report has been moved to. */
const FOLDER_SLOT = "@diffrig-folder@";
const FILTERS = {
  all: "All",
  open: "Open",
  new: "New",
  old: "Still failing",
  known: "Known",
  unexamined: "Not examined",
};

/** One page that needs nothing from the network. Its script, in page/, steps through the cases. */
export function htmlReport(
  game: LoadedGame,
  result: Result,
  store: CaseStore,
  assets: { script: string; style: string },
): string {
  const [groups, heaps] = [result.groups.slice(0, MOST.groups), result.unexamined.slice(0, MOST.heaps)];
  const left = result.groups.length + result.unexamined.length - groups.length - heaps.length;
  const [tone, standing] = STANDINGS[result.exitCode];
  const data = JSON.stringify(pageData(game, result, groups, heaps, store)).replaceAll("<", "\\u003c");
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>diffrig: ${headline(result)}</title><style>${new Markup(assets.style)}</style></head>
<body><header class="${tone}"><p class="standing">${standing}</p><h1>${headline(result)}</h1>
<dl>${whatRan(result).map(([label, text]) => markup`<div><dt>${label}</dt><dd>${label.startsWith("First") ? markup`<a href="#finding=${text}">${text}</a>` : text}</dd></div>`)}</dl>
<ul class="notices">${notices(result).map((notice) => markup`<li>${notice}</li>`)}</ul>${commandsView(result, runCommands(result, FOLDER_SLOT))}</header>
<main>${groups.length + heaps.length > 0 && toolbar([...groups.map(kindOf), ...heaps.map(() => "unexamined")])}
${groups.map((group) => groupView(result, group))}${heaps.map(heapView)}
${left > 0 && markup`<p>This page leaves out ${count(left, "smaller entry", "smaller entries")}; result.json has them all.</p>`}
${neverEntered(result)}${trend(result)}${heatMap(game, result)}</main>
<script type="application/json" id="data">${new Markup(data)}</script><script>${new Markup(assets.script)}</script></body></html>
`.text;
}

const heapId = (place: number): string => `unexamined-${place + 1}`;

function pageData(game: LoadedGame, result: Result, groups: Group[], heaps: Unexamined[], store: CaseStore): PageData {
  const members = Object.fromEntries([
    ...groups.map(({ id, members }) => [id, members]),
    ...heaps.map(({ members }, i) => [heapId(i), members]),
  ]);
  const byName = new Map(result.findings.map((finding) => [finding.name, finding]));
  // The page holds only the first cases of a long list, and each variant links to its leader.
  const leadersFirst = ({ members, variants = [] }: Pick<Group, "members" | "variants">): string[] => [
    ...new Set([...members.slice(0, 1), ...variants.map(({ leader }) => leader.name), ...members]),
  ];
  const lists = [...groups, ...heaps].map((entry) => leadersFirst(entry).map((name) => byName.get(name) as Finding));
  const facts = bullets(whatRan(result).map((fact) => fact.join(": ")));
  return {
    members,
    findings: packedFindings({ game, engines: engineNames(result.plan) }, lists, store),
    replayFlags: result.plan.replayFlags,
    site: result.plan.site,
    folder: result.folder ?? ".",
    markdown: Object.fromEntries(
      groups.map((group) => [group.id, `${groupMarkdown(game, result, group)}\n\n${facts}\n`]),
    ),
  };
}

function neverEntered({ search }: Result): Markup[] {
  return (search?.engines ?? [])
    .filter(({ unentered }) => unentered > 0)
    .map(({ name, unentered, neverEntered: first }) => {
      const more = unentered > first.length && markup`<li>and ${unentered - first.length} more</li>`;
      return markup`<details class="rule"><summary>${name} never entered ${count(unentered, "function")}</summary>
<ul>${first.map((one) => markup`<li><code>${functionText(one)}</code></li>`)}${more}</ul></details>`;
    });
}

function kindOf({ known, baseline }: Group): string {
  return known === undefined ? (baseline ?? "open") : "known";
}

function toolbar(kinds: string[]): Markup {
  const choices = Object.entries(FILTERS).map(([kind, label]) => {
    const n = kinds.filter((other) => kind === "all" || other === kind).length;
    return (
      n > 0 &&
      markup`<button type="button" data-filter="${kind}" aria-pressed="${String(kind === "all")}">${label} (${n})</button>`
    );
  });
  return markup`<div class="toolbar"><div role="group" aria-label="Filter">${choices}</div>
<input type="search" id="search" aria-label="Search the groups" placeholder="Search titles, rules, seeds, cases"><span id="shown" class="dim" role="status"></span></div>`;
}

function commandsView({ folder = "." }: Result, commands: Command[]): Markup[] {
  const slot = markup`<span class="folder">${shellWord(folder)}</span>`;
  return commands.map(([label, line]) => {
    // If the slot opens a quoted word, the quote moves behind the folder, which has its own.
    const parts = line.split(RegExp(`('?)${FOLDER_SLOT}`)).map((part, i) => (i % 2 === 0 ? part : [slot, part]));
    return markup`<p class="command"><span>${label}</span><code>${parts}</code><button type="button" data-copy aria-label="Copy: ${label}">Copy</button></p>`;
  });
}

function groupView(result: Result, group: Group): Markup {
  const { id, title, known, rules = [], suspects = [], variants = [] } = group;
  // The viewer has the replay command of whichever finding it shows.
  const commands = groupCommands(group, result.plan, FOLDER_SLOT).slice(1);
  return markup`<details class="group" id="${id}" data-kind="${kindOf(group)}">
<summary>${marksOf(group).map((mark) => markup`<span class="badge ${mark}">${mark}</span>`)}<h2>${title}</h2> <span class="dim">${membersText(group)} (id ${id})</span></summary>
${known === undefined ? markup`<p>${blameText(group)}.</p>` : markup`<p>Reason: ${known}</p>`}
${historyLines(group).map((line) => markup`<p>${line}</p>`)}
<div class="viewer"></div>
${variants.length > 0 && markup`<h3>Likely the same bug</h3><ul>${variants.map((variant) => markup`<li><a href="#finding=${encodeURIComponent(variant.leader.name)}">${variant.title}</a> <span class="dim">${membersText(variant)} (id ${variant.id})</span></li>`)}</ul>`}
${rules.length > 0 && markup`<h3>Rules of the spec that may decide</h3>${rules.map((rule, i) => markup`<details class="rule"${i === 0 && markup` open`}><summary>${rule.id}</summary><pre>${rule.text}</pre></details>`)}`}
${suspects.length > 0 && markup`<h3>Suspects</h3><ol>${suspects.map(({ file, line, name, engine, score }) => markup`<li><code>${file}:${line}</code> ${name} <span class="dim">${engine}, score ${score.toFixed(2)}</span></li>`)}</ol>`}
<h3>What next</h3>${commandsView(result, commands)}
<button type="button" data-markdown="${id}">Copy as Markdown</button></details>
`;
}

function heapView(heap: Unexamined, place: number): Markup {
  return markup`<details class="group" id="${heapId(place)}" data-kind="unexamined">
<summary><span class="badge">not examined</span><h2>${heap.symptom}</h2> <span class="dim">${membersText(heap)}</span></summary>
<p>${unexaminedText(heap)}. They may hold a bug that no group shows. <code>--examine-all</code> examines every finding.</p>
<div class="viewer"></div></details>
`;
}
