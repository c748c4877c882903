/** Differences as text, cut down so that what differs is never the part that is left out. */
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { firstDifference } from "../core/lines.js";
import { clip, count, visible } from "../core/words.js";
import { codePointsText, type Part, partsOf, rowsOf } from "./difference.js";

const DIFF_TIMEOUT_MS = 1000;
const MOST = { lines: 60, columns: 300, offendingColumns: 2000, linesOfASide: 20 };
/** A line longer than `long`, with a difference beyond `far`, keeps only so many characters around each difference. */
const WINDOW = { long: 110, far: 70, kept: 20 };
const CONTEXT_LINES = 3;

const moreLines = (n: number): string => `... ${count(n, "more line")}`;

/** The first and the last lines, each cut at the right. */
export function abridge(text: string, most = MOST.lines): string {
  const lines = text.split("\n");
  const left = lines.length - most;
  if (left > 1) lines.splice(most / 2, left, moreLines(left));
  return lines
    .map((line) => visible(clip(line, line.startsWith("!") ? MOST.offendingColumns : MOST.columns)))
    .join("\n");
}

export function unifiedDiff(names: string[], texts: string[]): string {
  const [left, right] = texts.map((text) => `${text}\n`);
  const options = { timeout: DIFF_TIMEOUT_MS, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(names[0], names[1], left, right, undefined, undefined, options);
  if (patch !== undefined) return patch.slice(0, -1);
  const lines = texts.map((text) => text.split("\n"));
  const at = firstDifference(lines[0], lines[1]);
  return `--- ${names[0]}\n+++ ${names[1]}\n@@ too unlike to diff; line ${at + 1} @@\n-${lines[0][at] ?? ""}\n+${lines[1][at] ?? ""}`;
}

/** An abridged diff. A last line tells of differences that lie far to the right, or that the eye may miss. */
export function shortDiff(names: string[], texts: string[]): string {
  const windows = new Map<string, string>();
  let note: string | undefined;
  for (const { sides } of rowsOf(texts[0], texts[1])
    .filter(({ sides: [x, y] }) => x !== y)
    .slice(0, MOST.lines)) {
    const [left, right] = sides;
    if (left === undefined || right === undefined) continue;
    const parts = partsOf(left, right);
    const starts = parts.flatMap(([mine, theirs], i) =>
      mine === theirs ? [] : [...sideOf(parts.slice(0, i), 0)].length,
    );
    const isFar = Math.max(...starts) > WINDOW.far && Math.max(left.length, right.length) > WINDOW.long;
    if (isFar) windows.set(`-${left}`, `-${windowOf(parts, 0)}`).set(`+${right}`, `+${windowOf(parts, 1)}`);
    const points = codePointsText(parts);
    const where = starts.length > 1 ? `in ${starts.length} places, first at` : "at";
    if (isFar || points) note ??= `The line differs ${where} character ${starts[0] + 1}${points ? `: ${points}` : ""}.`;
  }
  const lines = unifiedDiff(names, texts).split("\n");
  const body = withShortRuns(lines.slice(2)).map((line) => windows.get(line) ?? line);
  return [abridge([...lines.slice(0, 2), ...body].join("\n")), note ?? []].flat().join("\n");
}

const sideOf = (parts: Part[], side: number): string => parts.map((part) => part[side]).join("");

/** One side of a line, with only the ends of each long stretch. */
function windowOf(parts: Part[], side: number): string {
  const pieces = parts.map((part, i) => {
    const letters = [...part[side]];
    if (letters.length <= 3 * WINDOW.kept) return part[side];
    const end = i === parts.length - 1 ? [] : letters.slice(-WINDOW.kept);
    return `${letters.slice(0, WINDOW.kept).join("")}...${end.join("")}`;
  });
  return pieces.join("");
}

/** A long run of removed lines must leave room for the added ones. */
function withShortRuns(lines: string[]): string[] {
  const runs: string[][] = [];
  for (const [i, line] of lines.entries()) {
    if (line[0] === lines[i - 1]?.[0]) runs[runs.length - 1].push(line);
    else runs.push([line]);
  }
  return runs.flatMap((run) => {
    const left = run.length - MOST.linesOfASide;
    return left > 1 ? [...run.slice(0, MOST.linesOfASide), `${run[0][0]}${moreLines(left)}`] : run;
  });
}

/** An indented frame, with "!" before its offending lines. A long one is cut down to those and their neighbours. */
export function markedFrame(frame: string, offending: readonly string[] = []): string {
  const marks = new Set(offending.map((line) => line.trim()));
  const lines = frame.split("\n").map((line) => `${marks.has(line.trim()) ? "!" : " "} ${line}`.trimEnd());
  const first = lines.findIndex((line) => line.startsWith("!"));
  const skipped = lines.length > MOST.lines ? first - CONTEXT_LINES : 0;
  return abridge((skipped > 1 ? [moreLines(skipped), ...lines.slice(skipped)] : lines).join("\n"));
}
