import { THREW } from "./function-engine.js";
import { OUTPUT } from "./program.js";

/** How two frames differ, line by line. */

export function firstDifference<T>(a: readonly T[], b: readonly T[]): number {
  const index = a.findIndex((item, i) => item !== b[i]);
  return index < 0 ? a.length : index;
}

/** The lines that only the first frame has, and those that only the second has. If only the order differs, the moved ones. */
export function differingLines(a: string, b: string): [string[], string[]] {
  const [left, right] = [a.split("\n"), b.split("\n")];
  const [gone, added] = [without(left, right), without(right, left)];
  if (gone.length + added.length > 0) return [gone, added];
  return [left.filter((line, i) => line !== right[i]), right.filter((line, i) => line !== left[i])];
}

/** The first list without one copy of each item of the second. */
export function without(items: readonly string[], taken: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const item of taken) counts.set(item, (counts.get(item) ?? 0) + 1);
  return items.filter((item) => {
    const left = counts.get(item) ?? 0;
    counts.set(item, left - 1);
    return left <= 0;
  });
}

/** The words that start a line and say what it is about: `sum` of "sum 13", and `state[].key` of "state[2].key: 5". */
export function labelOf(line: string): string {
  const plain = line
    .trim()
    .replace(/\[[^\]]*\]/g, "[]")
    .replace(/\(.*\)/, "()");
  return (
    /^[A-Za-z][\w.$[\]()]*( [A-Za-z]+){0,2}(?= ?[:=])/.exec(plain)?.[0] ?? /^[A-Za-z]+(?= |$)/.exec(plain)?.[0] ?? ""
  );
}

/** The labels of all the differing lines, distinct and sorted. */
export function differingLabels(a: string, b: string): string[] {
  return [...new Set(differingLines(a, b).flat().map(labelOf))].sort();
}

/** Words that tell what sort of value a line holds, where other words are the case's own text. */
const TELLING = /^(undefined|null|NaN|-0|-?Infinity|true|false|\[\]|\{\}|\w*Error)$/;

function sortOf(line: string): string {
  const value = line.slice(line.lastIndexOf(": ") + 2);
  if (TELLING.test(value)) return value;
  return line.includes(': "') ? "a string" : Number.isNaN(Number(value)) ? "a value" : "a number";
}

/** Two numbers differ only in digits that a float hardly holds. Such a difference comes and goes with any change of the case. */
export const ROUNDING = "a rounding error";
const MOST_ROUNDING = { relative: 1e-12, absolute: 1e-14 };

function isRounding(...lines: string[]): boolean {
  const [x, y] = lines.map((line) => Number(line.slice(line.lastIndexOf(": ") + 2)));
  const gap = Math.abs(x - y);
  // What is left when numbers near 1 cancel is small, but not as small as a float can be.
  const isLeftOver = gap > MOST_ROUNDING.absolute ** 2 && gap <= MOST_ROUNDING.absolute;
  return (
    x !== y &&
    !(Number.isSafeInteger(x) && Number.isSafeInteger(y)) &&
    (isLeftOver || gap <= MOST_ROUNDING.relative * Math.abs(x))
  );
}

/** The sorts of the first pieces in which two strings differ. Words and numbers are the case's own, but symbols and tags are telling. */
function stringDifference(lines: string[]): string[] {
  const [mine, theirs] = lines.map((line) => line.slice(0, -1).match(/<\/?\w+|\\.|\p{L}+|\d+|./gu) ?? []);
  const at = firstDifference(mine, theirs);
  return [mine[at], theirs[at]].map((piece) => {
    if (piece === undefined) return "the end";
    return /^\p{L}/u.test(piece) ? "a word" : /^\d/.test(piece) ? "a number" : `"${piece}"`;
  });
}

/** The symptom for a game that has none of its own. It does not change when a line or a field moves. */
export function lineSymptom(a: string, b: string): string {
  const [left, right] = [a.split("\n"), b.split("\n")];
  const at = firstDifference(left, right);
  const [gone, added] = [without(left, right), without(right, left)];
  const first = gone.includes(left[at]) ? left[at] : undefined;
  const second = added.includes(right[at]) ? right[at] : undefined;
  const [mine, theirs] = [first, second].map((line) => (line === undefined ? undefined : labelOf(line)));
  if (first === undefined || second === undefined) {
    const how = first !== undefined ? "a line too few" : second !== undefined ? "a line too many" : "another order";
    return `${(mine ?? theirs ?? labelOf(left[at] ?? right[at])) || "text"}: ${how}`;
  }
  // A program's lines are the case's own text, so it says little which of them has moved.
  const unnumbered = (lines: string[]): string[] => lines.map((line) => line.replace(/\[\d+\]/, ""));
  if (
    mine === `${OUTPUT}[]` &&
    left.length === right.length &&
    without(unnumbered(left), unnumbered(right)).length === 0
  )
    return `${mine}: another order`;
  // An empty list or object has a line of its own, in place of its items.
  if (mine?.startsWith(`${theirs}[]`) && /: (\[\]|\{\})$/.test(second)) return `${mine}: a line too few`;
  if (theirs?.startsWith(`${mine}[]`) && /: (\[\]|\{\})$/.test(first)) return `${theirs}: a line too many`;
  if (mine !== theirs && [mine, theirs].includes(THREW))
    return `result: ${[first, second].map((line) => (labelOf(line) === THREW ? `throwing ${sortOf(line)}` : "a value")).join(" against ")}`;
  // A bare word may be the value itself, so it is a label only if both lines have it.
  if (mine !== theirs) return first.includes(":") && second.includes(":") ? `${mine} against ${theirs}` : "text";
  const plain = [sortOf(first), sortOf(second)];
  if (plain.every((sort) => sort === "a number") && isRounding(first, second)) return `${mine || "text"}: ${ROUNDING}`;
  const sorts = plain.every((sort) => sort === "a string") ? stringDifference([first, second]) : plain;
  return `${mine || "text"}${sorts[0] === sorts[1] ? "" : `: ${sorts.join(" against ")}`}`;
}
