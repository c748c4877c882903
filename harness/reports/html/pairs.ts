/** The pairs of mechanics that a run reached, and those that it did not. The script draws the map and the list. */
import { generatorFlags } from "../../core/choices.js";
import type { LoadedGame } from "../../core/game.js";
import { DEFAULTS } from "../../core/options.js";
import type { Result } from "../../core/result.js";
import { type PairCount, reachReport } from "../../core/tally.js";
import { count, numberText } from "../../core/words.js";
import { ifItWorks } from "../failure-text.js";
import { type Markup, markup } from "../markup.js";
import type { PairsData } from "../page-data.js";
import { TELLING_MEETINGS, unmetPairs } from "../reach.js";

const AIMED_SEEDS = "500";

export function pairsOf(game: LoadedGame, result: Result): { view: Markup; data: PairsData } | undefined {
  const { reach: tally, plan, compared, edges = 0 } = result;
  const inUse = (game.mechanics ?? []).filter(({ name }) => plan.options.mechanics.includes(name));
  const report = tally.cases ? ifItWorks(() => reachReport({ ...game, mechanics: inUse }, tally)) : undefined;
  if (!report || report.pairs.length === 0) return undefined;
  const mechanics = inUse.map(({ name }) => name);
  const possible = report.pairs.filter(({ impossible, count: n }) => !impossible || n > 0);
  const unreached = possible.filter((pair) => pair.count === 0);
  const apart = unmetPairs(report).sort((x, y) => y.due - x.due);
  const lists: [string, PairCount[]][] = [
    ["Both fired often, but never together", apart.filter(({ due }) => due >= TELLING_MEETINGS)],
    [
      "One of them never fired",
      unreached.filter((pair) => pair.mechanics.some((name) => !report.counts.mechanic[name])),
    ],
    ["Too rare to tell, without more seeds", apart.filter(({ due }) => due < TELLING_MEETINGS)],
  ];
  const places = new Map(mechanics.map((name, place) => [name, place]));
  const placesOf = (pair: PairCount): [number, number] => [
    places.get(pair.mechanics[1]) as number,
    places.get(pair.mechanics[0]) as number,
  ];
  // The pairs come by their first mechanic, which is the earlier one.
  const met: PairsData["met"] = mechanics.map(() => []);
  for (const pair of report.pairs) met[placesOf(pair)[0]].push(pair.count || (pair.impossible ?? 0));
  const { focus: _, ...choice } = plan.generatorChoice ?? {};
  const data: PairsData = {
    mechanics,
    met,
    unreached: lists.flatMap(([heading, pairs]) => (pairs.length > 0 ? { heading, pairs: pairs.map(placesOf) } : [])),
    flags: [...plan.replayFlags, ...generatorFlags(choice), "--seeds", AIMED_SEEDS, "--out", `${DEFAULTS.out}/focus`],
  };
  const rest = report.cases < compared + edges && " A case that failed or was discarded is not counted.";
  const view = markup`<section id="pairs"><h2>Pairs of mechanics that fired within one command</h2>
<p><strong>${numberText(unreached.length)} of ${count(possible.length, "possible pair")} ${unreached.length === 1 ? "was" : "were"} not reached.</strong>
<span class="dim">Counted on ${numberText(report.cases)} of the run's ${count(compared + edges, "generated case")}.${rest}</span></p></section>`;
  return { view, data };
}
