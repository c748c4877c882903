import type { Result } from "../../core/result.js";
import { count } from "../../core/words.js";
import { runCommands } from "../advice.js";
import { FIRST_SEED, shortfallText, whatRan } from "../facts.js";
import { type KnownEntry, knownEntries } from "../known-entries.js";
import { type Markup, markup } from "../markup.js";
import { headline, notices } from "../summary.js";
import { commandsView, FOLDER_SLOT } from "./commands.js";

const LONG_FACT = 70;

/** The top of the page: the verdict, what ran, and what became of the known divergences. */
export function overview(result: Result): Markup {
  const [tone, standing] = standingOf(result);
  const facts = whatRan(result).map(([label, text]) => {
    const value = label === FIRST_SEED ? markup`<a href="#finding=${encodeURIComponent(text)}">${text}</a>` : text;
    return markup`<div${text.length > LONG_FACT && markup` class="long"`}><dt>${label}</dt><dd>${value}</dd></div>`;
  });
  return markup`<header class="${tone}"><p class="standing">${standing}</p><h1>${headline(result)}</h1>
<dl>${facts}</dl><ul class="notices">${notices(result).map((notice) => markup`<li>${notice}</li>`)}</ul>
${knownTable(knownEntries(result))}${commandsView(result, runCommands(result, FOLDER_SLOT))}</header>`;
}

function standingOf(result: Result): [tone: string, text: string] {
  const shortfall = shortfallText(result);
  if (result.exitCode === 1) return ["red", "✗ Red: there are findings"];
  if (result.exitCode === 2) return ["amber", "? Not green: the rig cannot tell"];
  if (shortfall) return ["green", `✓ Green as far as it went: ${shortfall}`];
  const work = result.stop === "time" ? "it ran for the planned time" : "the planned work was done";
  return ["green", `✓ Green: ${work}, and every difference is accounted for`];
}

function knownTable(entries: KnownEntry[]): Markup | undefined {
  if (entries.length === 0) return undefined;
  const rows = entries.map(({ reason, isRule, until = "no end", isInForce, hasMatched, group }) => {
    const none = hasMatched ? "matched, in other findings" : isInForce ? "matched nothing" : "not in force";
    const found = group ? markup`<a href="#group=${group.id}">${count(group.count, "finding")}</a>` : none;
    return markup`<tr><td>${reason}${isRule && markup` <span class="dim">(a rule of the game)</span>`}</td><td>${found}</td><td>${until}</td></tr>`;
  });
  return markup`<div class="scroll"><table class="known"><tr><th scope="col">Known divergence</th><th scope="col">In this run</th><th scope="col">Until</th></tr>${rows}</table></div>`;
}
