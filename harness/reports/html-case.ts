import { diffArrays } from "diff";
import { SIDES } from "../core/case.js";
import type { Game, Picture, Piece } from "../core/game.js";
import { clip } from "../core/words.js";
import { framesOf, textAt } from "../findings/compare.js";
import type { Exhibit } from "../run/result.js";
import { caseText, setupLines } from "./exhibit.js";
import { type Markup, markup } from "./markup.js";

/** An unshrunk case would make the page too heavy to open. */
const MOST_STEPS = 40;
const MOST_TILES = 900;

/** A case as steps, each with both engines side by side. It opens at the step that fails. */
export function caseViewer(game: Game, exhibit: Exhibit): Markup {
  const { index, case: shown } = exhibit;
  if (index === undefined) return markup`<pre>${caseText(game, exhibit)}</pre>`;
  const first = Math.max(0, index - MOST_STEPS + 1);
  const last = Math.min(first + MOST_STEPS, Math.max(1, framesOf(exhibit).length)) - 1;
  const steps = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const tabs = steps.map((step) => {
    const label = step === 0 ? "start" : `${step}. ${clip(shown.script[step - 1], 60)}`;
    return markup`<button type="button" class="${step === index ? "tab fails" : "tab"}" aria-pressed="${String(step === index)}">${label}</button>`;
  });
  const earlier = (shown.before ?? [])
    .slice(-3)
    .flatMap(({ setup, script }) => [
      "first, in the same process:",
      ...[...setupLines(game, setup), ...script.map((line) => `> ${line}`)].map((line) => `  ${line}`),
    ]);
  return markup`<div class="viewer">
<pre class="setup">${[...earlier, ...setupLines(game, shown.setup)].join("\n")}</pre>
<nav aria-label="Steps"><button type="button" data-move="-1" aria-label="Previous step">&larr;</button><button type="button" data-move="1" aria-label="Next step">&rarr;</button>${tabs}</nav>
${steps.map((step) => stepView(game, exhibit, step))}</div>`;
}

function stepView(game: Game, exhibit: Exhibit, step: number): Markup {
  const texts = SIDES.map((side) => textAt(exhibit[side], step));
  const pictures = SIDES.map((side, i) => ("frames" in exhibit[side] ? game.render?.frame(texts[i]) : undefined));
  const lines = texts.map((text) => text.split("\n"));
  const changes = diffArrays(lines[0], lines[1], { timeout: 1000 }) ?? [
    { value: lines[0], removed: true, added: false },
    { value: lines[1], removed: false, added: true },
  ];
  const panes = SIDES.map((side, i) => {
    const own = changes.filter((change) => !(i === 0 ? change.added : change.removed));
    const firstChange = own.find((change) => change.added || change.removed);
    const text = own.flatMap((change) =>
      change.value.map((line, n) => {
        if (!change.added && !change.removed) return markup`${line}\n`;
        return markup`<mark class="${step === exhibit.index && change === firstChange && n === 0 ? "first" : ""}">${line}</mark>\n`;
      }),
    );
    return markup`<div class="pane"><h3>engine-${side}</h3>${pictureView(pictures[i], pictures[1 - i])}<pre>${text}</pre></div>`;
  });
  const fails = step === exhibit.index;
  const note = fails
    ? `${texts[0] === texts[1] ? "Fails here" : "First difference"}: ${exhibit.message}`
    : texts[0] === texts[1]
      ? "The engines agree."
      : "The engines differ.";
  return markup`<div class="step"${!fails && markup` hidden`}><p class="${fails ? "note fails" : "note"}">${note}</p><div class="panes">${panes}</div></div>`;
}

function pictureView(picture: Picture | undefined, other: Picture | undefined): Markup {
  const differs = (mine: unknown, theirs: unknown): string =>
    JSON.stringify(mine) === JSON.stringify(theirs) ? "" : "differs";
  const piece = ({ text, tone }: Piece, mark = ""): Markup =>
    markup`<span class="piece ${tone} ${mark}">${text}</span>`;
  const { grid = [], rows = [] } = picture ?? {};
  const tiles = grid.map(
    (row, y) =>
      markup`<tr>${row.map((tile, x) => markup`<td class="${differs(tile, other?.grid?.[y]?.[x])}">${tile.slice(0, 8).map((one) => piece(one))}</td>`)}</tr>`,
  );
  const lines = rows.map(({ label, pieces }, y) => {
    const drawn = pieces.map((one, x) => piece(one, differs(one, other?.rows?.[y]?.pieces[x])));
    return markup`<div class="row"><span class="label">${label}</span>${drawn}</div>`;
  });
  const fits = grid.length > 0 && grid.length * grid[0].length <= MOST_TILES;
  return markup`${fits && markup`<table class="grid">${tiles}</table>`}${lines}`;
}
