/** One side of a diff, with the lines and the characters marked in which it differs. */
import { diffChars } from "diff";
import { count } from "../../core/words.js";
import { codePoint, codePointsText, differenceAt, type Row } from "../difference.js";
import { type Child, element } from "./dom.js";

const MOST_EDITS = 200;
/** Texts that share less than this are marked whole, since marking their characters would be noise. */
const LEAST_SHARED = 0.5;
/** Equal text is folded away if it is longer than `over` and lies beside a difference. `kept` of it stays at each end. */
const FOLD = { characters: { over: 200, kept: 24 }, lines: { over: 24, kept: 5 } };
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
  const runs: Row[][] = [];
  for (const [i, row] of rows.entries()) {
    if (i > 0 && isPlain(row) && isPlain(rows[i - 1])) runs[runs.length - 1].push(row);
    else runs.push([row]);
  }
  const view = (some: Row[]): Child => some.map((row) => lineView(row, marking, offends(row.sides[marking.side])));
  const lines = runs.map((run) => (runs.length > 1 ? folded(run, "line", FOLD.lines, view) : view(run)));
  return element("pre", { class: "frame", tabindex: "0" }, element("span", { class: "lines" }, lines));
}

/** The ends of the items, with a button between them that shows the rest. */
function folded<T>(items: T[], noun: string, limits: typeof FOLD.lines, view: (some: T[]) => Child): Child {
  const { over, kept } = limits;
  if (items.length <= over) return view(items);
  const hidden = items.slice(kept, -kept);
  const button = element(
    "button",
    { type: "button", class: `fold ${noun}s` },
    `… ${count(hidden.length, `equal ${noun}`)} …`,
  );
  button.onclick = (): void => button.replaceWith(element("span", {}, view(hidden)));
  return [view(items.slice(0, kept)), button, view(items.slice(-kept))];
}

function lineView({ sides, isMoved }: Row, marking: Marking, offends: boolean): HTMLElement {
  const [left, right] = sides;
  const line = sides[marking.side];
  const isLoud = marking.isLoud || offends;
  if (line === undefined)
    return element("span", { class: "line missing", title: "Only the other side has a line here" }, "\n");
  if (left === right && !offends) return element("span", { class: "line" }, shown(line), "\n");
  const mark = (text: string, withBlanks: boolean): HTMLElement =>
    element(isLoud ? "mark" : "span", { class: "spot" }, shown(text, withBlanks));
  const isPair = left !== undefined && right !== undefined && left !== right;
  const pieces = isPair ? piecesOf([left, right], marking.side, mark) : mark(line, line.trim() === "");
  const points = isPair && isLoud && codePointsText(line, sides[1 - marking.side] ?? "");
  const remark = isMoved ? "the other side has this line in another place" : points;
  return element(
    "span",
    { class: `line ${offends ? "changed offends" : isLoud ? "changed" : "shaded"}` },
    pieces,
    "\n",
    remark && element("span", { class: "remark" }, remark, "\n"),
  );
}

/** One line of a pair. The ends that they share are taken off first, so a line of any length has its difference marked. */
function piecesOf(pair: string[], side: number, mark: (text: string, withBlanks: boolean) => HTMLElement): Child {
  const start = differenceAt(pair[0], pair[1]);
  const tail = sharedEnd(pair[0].slice(start), pair[1].slice(start));
  const middles = pair.map((line) => line.slice(start, line.length - tail.length));
  const equal = (text: string): Child =>
    folded([...text], "character", FOLD.characters, (some) => shown(some.join("")));
  const gap = (): HTMLElement => element("span", { class: "spot gap", title: "The other side has more here" });
  const changes = diffChars(middles[0], middles[1], { maxEditLength: MOST_EDITS }) ?? [];
  const shared = changes.reduce((sum, { added, removed, value }) => sum + (added || removed ? 0 : value.length), 0);
  const isOwn = (i: number): boolean => changes[i]?.[side === 0 ? "removed" : "added"] ?? false;
  const pieces = changes.map(({ added, removed, value }, i) => {
    if (!added && !removed) return equal(value);
    return isOwn(i) ? mark(value, value.trim() === "") : !isOwn(i - 1) && !isOwn(i + 1) && gap();
  });
  const own = middles[side];
  const whole = own ? mark(own, own.trim() !== own) : gap();
  const isAlike = shared > LEAST_SHARED * Math.max(middles[0].length, middles[1].length);
  return [equal(pair[0].slice(0, start)), isAlike ? pieces : whole, equal(tail)];
}

/** It starts with a whole character, so that an accent is never parted from its letter. */
function sharedEnd(left: string, right: string): string {
  let length = 0;
  while (length < left.length && left.at(-length - 1) === right.at(-length - 1)) length++;
  return left.slice(left.length - length).replace(/^[\p{M}\p{Cs}\u200d]+/u, "");
}

/** The text with a sign in place of each invisible character, and perhaps of each space and tab too. */
function shown(text: string, withBlanks = false): Child {
  return text.split(withBlanks ? ANY_BLANK : INVISIBLE).map((piece, i) => {
    if (i % 2 === 0) return piece;
    return element("span", { class: "invisible", title: codePoint(piece) }, BLANK_SIGNS[piece] ?? codePoint(piece));
  });
}
