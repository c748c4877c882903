/** One side of a diff, with the lines and the characters marked in which it differs. */
import { count } from "../../core/words.js";
import { codePoint, codePointsText, type Part, partsOf, type Row } from "../difference.js";
import { all, type Child, element } from "./dom.js";

/** After this many differing lines and equal runs, the rest of a frame is folded. */
const MOST_RUNS = 80;
/** Equal text is folded away if it is longer than `over` and lies beside a difference. `kept` of it stays at each end. */
const FOLD = { character: { over: 200, kept: 24 }, line: { over: 24, kept: 5 } };
const INVISIBLE = /([^\P{C}\t]|[^\P{Z} ])/u;
const ANY_BLANK = /([\p{C}\p{Z}])/u;
const BLANK_SIGNS: Record<string, string> = { " ": "·", "\t": "→" };

export interface Marking {
  side: 0 | 1;
  /** If not, the differences are only shaded. */
  isLoud: boolean;
  offending: readonly string[];
}

export function markedText(rows: Row[], marking: Marking): HTMLElement {
  const offending = new Set(marking.offending.map((line) => line.trim()));
  const offends = (line?: string): boolean => line !== undefined && offending.has(line.trim());
  const isPlain = ({ sides }: Row): boolean => sides[0] === sides[1] && !offends(sides[0]);
  const runs: number[][] = [];
  for (const [i, row] of rows.entries()) {
    if (i > 0 && isPlain(row) && isPlain(rows[i - 1])) runs[runs.length - 1].push(i);
    else runs.push([i]);
  }
  const view = (some: number[]): Child =>
    some.map((i) => lineView(rows[i], i, marking, offends(rows[i].sides[marking.side])));
  const runsView = (some: number[][]): Child =>
    some.map((run) => (runs.length > 1 ? folded(run, "line", `${run[0]}`, view) : view(run)));
  const firstOffence = runs.findIndex(([i]) => rows[i].sides.some(offends));
  const rest = runs.splice(Math.max(0, firstOffence) + MOST_RUNS);
  const more = rest.length > 0 && fold(count(rest.flat().length, "more line"), "lines", "rest", () => runsView(rest));
  return element("pre", { class: "frame", tabindex: "0" }, element("span", { class: "lines" }, runsView(runs), more));
}

/** The ends of the items, with a button between them that shows the rest. */
function folded<T>(items: T[], noun: keyof typeof FOLD, key: string, view: (some: T[]) => Child): Child {
  const { over, kept } = FOLD[noun];
  if (items.length <= over) return view(items);
  const hidden = items.slice(kept, -kept);
  const button = fold(count(hidden.length, `equal ${noun}`), `${noun}s`, key, () => view(hidden));
  return [view(items.slice(0, kept)), button, view(items.slice(-kept))];
}

/** It opens its fellows in the other panes too, so that their lines stay side by side. */
function fold(text: string, kind: string, key: string, view: () => Child): HTMLElement {
  const button = element("button", { type: "button", class: `fold ${kind}`, "data-fold": key }, `… ${text} …`);
  button.addEventListener("unfold", () => button.replaceWith(element("span", {}, view())));
  button.onclick = (): void => {
    button.closest("pre")?.focus({ preventScroll: true });
    for (const one of all(`[data-fold="${key}"]`, button.closest(".panes") ?? button))
      one.dispatchEvent(new Event("unfold"));
  };
  return button;
}

function lineView({ sides, isMoved }: Row, place: number, marking: Marking, offends: boolean): HTMLElement {
  const [left, right] = sides;
  const line = sides[marking.side];
  const isLoud = marking.isLoud || offends;
  // A moved line has a remark below it, and the gap beside it is as high.
  const filler = ["\n", isMoved && element("span", { class: "remark" }, "\n")];
  if (line === undefined)
    return element("span", { class: "line missing", title: "Only the other side has a line here" }, filler);
  if (left === right && !offends) return element("span", { class: "line" }, shown(line), "\n");
  const isPair = left !== undefined && right !== undefined && left !== right;
  const parts = isPair ? partsOf(left, right).map((part): Part => [part[marking.side], part[1 - marking.side]]) : [];
  const mark = (text: string): HTMLElement =>
    element(isLoud ? "mark" : "span", { class: "spot" }, shown(text, text.trim() === ""));
  const pieces = parts.map(([own, other], i) => {
    if (own === other) return folded([...own], "character", `${place} ${i}`, (some) => shown(some.join("")));
    return own ? mark(own) : element("span", { class: "spot gap", title: "The other side has more here" });
  });
  const remark = isMoved ? "the other side has this line in another place" : isPair && isLoud && codePointsText(parts);
  return element(
    "span",
    { class: `line ${offends ? "changed offends" : isLoud ? "changed" : "shaded"}` },
    isPair ? pieces : mark(line),
    "\n",
    remark && element("span", { class: "remark" }, remark, "\n"),
  );
}

/** The text with a sign in place of each invisible character, and perhaps of each space and tab too. */
function shown(text: string, withBlanks = false): Child {
  return text.split(withBlanks ? ANY_BLANK : INVISIBLE).map((piece, i) => {
    if (i % 2 === 0) return piece;
    return element("span", { class: "invisible", title: codePoint(piece) }, BLANK_SIGNS[piece] ?? codePoint(piece));
  });
}
