import type { LoadedGame } from "../../core/game.js";
import { engineNames, type Finding, type Result } from "../../core/result.js";
import { count } from "../../core/words.js";
import { firstFinding } from "../facts.js";
import { Markup, markup } from "../markup.js";
import type { PageData } from "../page-data.js";
import { headline } from "../summary.js";
import { type CaseStore, packedFindings } from "./cases.js";
import { branches, trend } from "./charts.js";
import { groupEntry, heapEntry, type ShownEntry, toolbar } from "./entries.js";
import { overview } from "./overview.js";
import { pairsOf } from "./pairs.js";

/** The page shows this many. result.json has all. */
const MOST = { groups: 150, heaps: 50 };

/** One page that needs nothing from the network. Its script, in page/, steps through the cases. */
export function htmlReport(
  game: LoadedGame,
  result: Result,
  store: CaseStore,
  assets: { script: string; style: string },
): string {
  const entries = [
    ...result.groups.slice(0, MOST.groups).map((group) => groupEntry(game, result, group)),
    ...result.unexamined.slice(0, MOST.heaps).map(heapEntry),
  ];
  const left = result.groups.length + result.unexamined.length - entries.length;
  const pairs = pairsOf(game, result);
  const data: PageData = {
    entries: Object.fromEntries(entries.map(({ id, entry }) => [id, entry])),
    findings: packedFindings({ game, engines: engineNames(result.plan) }, inPackingOrder(result, entries), store),
    gone: (result.gone ?? []).flatMap(({ id }) => id ?? []),
    isPartial: left > 0 || (result.unlisted?.length ?? 0) > 0,
    replayFlags: result.plan.replayFlags,
    site: result.plan.site,
    folder: result.folder ?? ".",
    pairs: pairs && store.packed(pairs.data),
  };
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>diffrig: ${headline(result)}</title><style>${new Markup(assets.style)}</style></head>
<body><p id="lost" role="alert" tabindex="-1" hidden></p>${overview(result)}
<main>${toolbar(entries)}${entries.map(({ view }) => view)}
${left > 0 && markup`<p>This page leaves out ${count(left, "smaller entry", "smaller entries")}; result.json has them all.</p>`}
${trend(result)}${branches(result)}${pairs?.view}</main>
<script type="application/json" id="data">${new Markup(JSON.stringify(data).replaceAll("<", "\\u003c"))}</script><script>${new Markup(assets.script)}</script></body></html>
`.text;
}

/** The page holds only the first cases of a long list, so those that it links to come first. */
function inPackingOrder(result: Result, entries: ShownEntry[]): Finding[][] {
  const byName = new Map(result.findings.map((finding) => [finding.name, finding]));
  const first = firstFinding(result)?.name;
  return entries.map(({ entry: { leader, variants, members } }) => {
    const names = [leader, members.find((name) => name === first), ...Object.values(variants), ...members];
    return [...new Set(names)].flatMap((name) => byName.get(name ?? "") ?? []);
  });
}
