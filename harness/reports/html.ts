import type { Game } from "../core/game.js";
import { count } from "../core/words.js";
import { pairKey, reachReport, type Tally } from "../measure/tally.js";
import type { Group, Result } from "../run/result.js";
import { sizeText } from "./exhibit.js";
import { SCRIPT, STYLE } from "./html-assets.js";
import { caseViewer } from "./html-case.js";
import { Markup, markup } from "./markup.js";
import { headline, marksOf, membersText, notices, replayCommand, whatRan } from "./summary.js";

/** One page that needs nothing from the network. */
export function htmlReport(game: Game, result: Result): string {
  const list = (lines: string[]): Markup[] => lines.map((line) => markup`<li>${line}</li>`);
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>diffrig: ${headline(result)}</title><style>${new Markup(STYLE)}</style></head>
<body><h1 class="${result.exitCode === 0 ? "green" : "red"}">${headline(result)}</h1>
<ul>${list(whatRan(result))}</ul><ul class="notices">${list(notices(result))}</ul>
${result.groups.map((group, i) => groupView(game, result, group, i === 0))}
${heatMap(game, result.reach)}
<script>${new Markup(SCRIPT)}</script></body></html>
`.text;
}

function groupView(game: Game, { plan }: Result, group: Group, open: boolean): Markup {
  const { title, known, leader, exhibit } = group;
  return markup`<details class="group"${open && markup` open`}>
<summary>${marksOf(group).map((mark) => markup`<span class="badge ${mark}">${mark}</span>`)}<h2>${title}</h2> <span class="dim">${membersText(group)}</span></summary>
${known && markup`<p>Reason: ${known}</p>`}
<p class="dim">${leader.settled ? "Shrunk to" : "Not shrunk:"} ${sizeText(game, exhibit.case)}. <code>${replayCommand(leader.case, plan.replayFlags)}</code></p>
${caseViewer(game, exhibit)}</details>
`;
}

function heatMap(game: Game, tally: Tally): Markup | undefined {
  if (!tally.cases) return undefined;
  const { cases, pairs } = reachReport(game, tally);
  if (pairs.length === 0) return undefined;
  const names = (game.mechanics ?? []).map(({ name }) => name);
  const byKey = new Map(pairs.map((pair) => [pairKey(...pair.mechanics), pair]));
  const most = Math.max(...pairs.map((pair) => pair.count));
  const cell = (first: string, second: string): Markup => {
    const { count: n = 0, impossible } = byKey.get(pairKey(first, second)) ?? {};
    const title = `${first} + ${second}: ${impossible ?? count(n, "command")}`;
    if (n === 0) return markup`<td class="${impossible ? "impossible" : "never"}" title="${title}"></td>`;
    return markup`<td style="--share:${(0.12 + (0.88 * Math.log1p(n)) / Math.log1p(most)).toFixed(2)}" title="${title}"></td>`;
  };
  const rows = names
    .slice(1)
    .map(
      (name, y) =>
        markup`<tr><th scope="row">${name}</th>${names.slice(0, y + 1).map((other) => cell(other, name))}</tr>\n`,
    );
  return markup`<section><h2>Pairs of mechanics that fired within one command</h2>
<p class="dim">In a sample of ${count(cases, "case")}. Stronger blue is more often, red is never, and hatched is impossible by the rules. <code>diffrig reach</code> counts every seed.</p>
<div class="scroll"><table class="heat">${rows}<tr><td></td>${names.slice(0, -1).map((name) => markup`<th scope="col">${name}</th>`)}</tr></table></div></section>`;
}
