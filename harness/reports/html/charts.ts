import { dayOf, type EarlierRun, type Result } from "../../core/result.js";
import type { EngineReach } from "../../core/search.js";
import { count, numberText, percent } from "../../core/words.js";
import { type Markup, markup } from "../markup.js";
import { functionText } from "../search.js";

/** The seeds and the groups that were not known, night by night, as a table whose cells hold bars. */
export function trend(result: Result): Markup | undefined {
  const { history = [], compared, groups, trouble, night } = result;
  if (history.length === 0) return undefined;
  const open = groups.filter(({ known }) => known === undefined).length;
  const runs: EarlierRun[] = [...history, { date: dayOf(result) ?? "", compared, groups: open, unproved: !!trouble }];
  const bar = (n: number, most: number): Markup =>
    markup`<span class="bar" style="--share:${(n / Math.max(1, most)).toFixed(2)}"></span>${numberText(n)}`;
  const [mostSeeds, mostGroups] = (["compared", "groups"] as const).map((key) =>
    Math.max(...runs.map((one) => one[key])),
  );
  const row = (label: string, cell: (run: EarlierRun) => Markup): Markup =>
    markup`<tr><th scope="row">${label}</th>${runs.map((run) => markup`<td${run.unproved && markup` class="unproved"`}>${cell(run)}</td>`)}</tr>`;
  const noProof = ({ groups: n }: EarlierRun): Markup => markup`proved nothing${n > 0 && ` (${n} seen)`}`;
  const [noun, last] = night ? ["night", "tonight"] : ["run", "this run"];
  const dates = runs.map(
    ({ date }, i) => markup`<th scope="col">${i === history.length && markup`${last}<br>`}${date.slice(5)}</th>`,
  );
  return markup`<section><h2>Trend over the last ${count(runs.length, noun)}</h2><div class="scroll from-end" tabindex="0"><table class="trend">
${row("Seeds", (run) => bar(run.compared, mostSeeds))}
${row("Open groups", (run) => (run.unproved ? noProof(run) : bar(run.groups, mostGroups)))}
<tr><th></th>${dates}</tr></table></div></section>`;
}

/** How much of each engine a guided run reached. */
export function branches({ search }: Result): Markup | undefined {
  const traced = (search?.engines ?? []).filter((engine) => engine.branches > 0);
  return traced.length > 0
    ? markup`<section><h2>What the search reached</h2>${traced.map(reachView)}</section>`
    : undefined;
}

function reachView({ name, reached, branches: all, unentered, neverEntered }: EngineReach): Markup {
  const more = unentered > neverEntered.length && markup`<li>and ${unentered - neverEntered.length} more</li>`;
  const functions = markup`<details class="rule"><summary>${name} never entered ${count(unentered, "function")}</summary>
<ul>${neverEntered.map((one) => markup`<li><code>${functionText(one)}</code></li>`)}${more}</ul></details>`;
  return markup`<p><progress value="${reached}" max="${all}" aria-hidden="true"></progress> ${name}: ${numberText(reached)} of ${count(all, "branch", "branches")} (${percent(reached, all)})</p>${unentered > 0 && functions}`;
}
