import type { LoadedGame } from "../core/game.js";
import { dayOf, type EarlierRun, type Result } from "../core/result.js";
import { commandLine } from "../core/site.js";
import { pairKey, reachReport } from "../core/tally.js";
import { count } from "../core/words.js";
import { ifItWorks } from "./failure-text.js";
import { type Markup, markup } from "./markup.js";

/** The seeds and the open groups of each night, as a table whose cells hold bars. */
export function trend(result: Result): Markup | undefined {
  const { history = [], compared, groups } = result;
  if (history.length === 0) return undefined;
  const nights: EarlierRun[] = [
    ...history,
    { date: dayOf(result) ?? "", compared, groups: groups.filter(({ known }) => known === undefined).length },
  ];
  const row = (label: string, read: (night: EarlierRun) => number): Markup => {
    const most = Math.max(1, ...nights.map(read));
    const cells = nights.map((night) =>
      night.unproved
        ? markup`<td class="dim">proved nothing</td>`
        : markup`<td><span class="bar" style="--share:${(read(night) / most).toFixed(2)}"></span>${read(night).toLocaleString("en-US")}</td>`,
    );
    return markup`<tr><th scope="row">${label}</th>${cells}</tr>`;
  };
  return markup`<section><h2>Trend over the last ${count(nights.length, "night")}</h2><div class="scroll" tabindex="0"><table class="trend">
${row("Seeds", (night) => night.compared)}${row("Groups", (night) => night.groups)}
<tr><td></td>${nights.map(({ date }) => markup`<th scope="col">${date.slice(5)}</th>`)}</tr></table></div></section>`;
}

/** A run counts only a sample of its seeds, so the map never calls a pair unreached. */
export function heatMap(game: LoadedGame, { reach: tally, plan }: Result): Markup | undefined {
  const report = tally.cases ? ifItWorks(() => reachReport(game, tally)) : undefined;
  if (!report || report.pairs.length === 0) return undefined;
  const names = (game.mechanics ?? []).map(({ name }) => name).filter((name) => plan.options.mechanics.includes(name));
  const byKey = new Map(report.pairs.map((pair) => [pairKey(...pair.mechanics), pair]));
  const most = Math.max(...report.pairs.map((pair) => pair.count));
  const cell = (first: string, second: string): Markup => {
    const { count: n = 0, impossible } = byKey.get(pairKey(first, second)) ?? {};
    if (n === 0)
      return markup`<td class="${impossible ? "impossible" : "unseen"}" title="${first} + ${second}: ${impossible ? "impossible" : "not in this sample"}"></td>`;
    const share = (0.2 + (0.8 * Math.log1p(n)) / Math.log1p(most)).toFixed(2);
    return markup`<td style="--share:${share}" title="${first} + ${second}: ${count(n, "command")}"></td>`;
  };
  const rows = names
    .slice(1)
    .map(
      (name, y) =>
        markup`<tr><th scope="row">${name}</th>${names.slice(0, y + 1).map((other) => cell(other, name))}</tr>\n`,
    );
  return markup`<section><h2>Pairs of mechanics that fired within one command</h2>
<p class="dim">Counted on a sample of ${count(report.cases, "case")}. A darker cell fired more often, and a hatched one is impossible by the rules.
A cell with a dot was not in this sample, which is usual for a rare pair. <code>${commandLine(plan.site, "reach", ...plan.replayFlags, ...(plan.generatorFlags ?? []))}</code> counts every seed, and lists what the generators miss.</p>
<div class="scroll" tabindex="0" role="group" aria-label="Heat map"><table class="heat">${rows}<tr><td></td>${names.slice(0, -1).map((name) => markup`<th scope="col">${name}</th>`)}</tr></table></div></section>`;
}
