/** Where two texts differ, for a reader. The page and the text reports share it, so they mark the same things. */
import { diffArrays } from "diff";

const DIFF_TIMEOUT_MS = 500;
/** A line looks this far ahead for the one that took its place. */
const MOST_SKIPPED = 20;
/** A character with its accents and joined parts. */
const CHARACTERS = /.(?:\p{M}|\u200d.)*/gsu;
const MOST_EDITS = 200;
/** Texts that share less than this differ as a whole, since marking their characters would be noise. */
const LEAST_SHARED = 0.5;
const MOST_CODE_POINTS = 3;

/** One line of each text, side by side. A side is absent where only the other has a line. */
export interface Row {
  sides: [string | undefined, string | undefined];
  /** The other text has this line too, in another place. */
  isMoved?: boolean;
}

/** Both sides are read from one diff. A diff for each side could choose another of two swapped lines. */
export function rowsOf(left: string, right: string): Row[] {
  const [first, second] = [left.split("\n"), right.split("\n")];
  const changes = diffArrays(first, second, { timeout: DIFF_TIMEOUT_MS });
  if (!changes)
    return (first.length > second.length ? first : second).map((_, i) => ({ sides: [first[i], second[i]] }));
  const gone = new Set(changes.flatMap(({ removed, value }) => (removed ? value : [])));
  const moved = new Set(changes.flatMap(({ added, value }) => (added ? value.filter((line) => gone.has(line)) : [])));
  return changes.flatMap(({ added, removed, value }, i): Row[] => {
    if (removed) return paired(value, changes[i + 1]?.added ? changes[i + 1].value : [], moved);
    if (added) return changes[i - 1]?.removed ? [] : paired([], value, moved);
    return value.map((line) => ({ sides: [line, line] }));
  });
}

/** Puts each removed line beside the added one that took its place: the next with its first word, or else the next. */
function paired(removed: string[], added: string[], moved: Set<string>): Row[] {
  const rows: Row[] = [];
  let next = 0;
  const addUpTo = (end: number): void => {
    for (; next < end; next++) rows.push({ sides: [undefined, added[next]], isMoved: moved.has(added[next]) });
  };
  for (const [i, line] of removed.entries()) {
    const free = moved.has(line) ? [] : added.slice(next, next + MOST_SKIPPED);
    const alike = free.findIndex((other) => !moved.has(other) && firstWord(other) === firstWord(line));
    const isNeededLater = removed.length - i > added.length - next;
    const place = alike >= 0 || isNeededLater ? alike : free.findIndex((other) => !moved.has(other));
    addUpTo(next + place);
    rows.push({ sides: [line, place < 0 ? undefined : added[next++]], isMoved: moved.has(line) });
  }
  addUpTo(added.length);
  return rows;
}

const firstWord = (line: string): string | undefined => /[\p{L}_.]+/u.exec(line)?.[0];

/** A stretch of two lines: the same text twice, or what each has in one place. */
export type Part = [string, string];

/** Two lines as their equal and their differing stretches, in turn. A letter is never parted from its accents. */
export function partsOf(left: string, right: string): Part[] {
  const [mine, theirs] = [left, right].map((line) => line.match(CHARACTERS) ?? []);
  let [start, end] = [0, 0];
  const shortest = Math.min(mine.length, theirs.length);
  // The shared ends are taken off first, so a line of any length has its difference found.
  while (start < shortest && mine[start] === theirs[start]) start++;
  while (start + end < shortest && mine.at(-end - 1) === theirs.at(-end - 1)) end++;
  const [from, to] = [mine, theirs].map((all) => all.slice(start, all.length - end));
  const changes = diffArrays(from, to, { maxEditLength: MOST_EDITS }) ?? [];
  const shared = changes.reduce((sum, { added, removed, count }) => sum + (added || removed ? 0 : count), 0);
  const middle: Part[] = [];
  for (const [i, { added, removed, value }] of changes.entries()) {
    if (added && changes[i - 1]?.removed) middle[middle.length - 1][1] = value.join("");
    else middle.push([added ? "" : value.join(""), removed ? "" : value.join("")]);
  }
  const [head, tail] = [mine.slice(0, start).join(""), mine.slice(mine.length - end).join("")];
  const isAlike = shared > LEAST_SHARED * Math.max(from.length, to.length);
  const parts: Part[] = [[head, head], ...(isAlike ? middle : [[from.join(""), to.join("")] as Part]), [tail, tail]];
  return parts.filter(([first, second]) => first + second !== "");
}

/** Such as "U+00E9 against U+0065 U+0301", for the differences that the eye may miss: not in ASCII, or only in blanks. */
export function codePointsText(parts: readonly Part[]): string | undefined {
  const lines = [0, 1].map((side) => parts.map((part) => part[side]).join(""));
  const inBlanks = lines[0].replace(/\s+/g, " ").trimEnd() === lines[1].replace(/\s+/g, " ").trimEnd();
  const hard = parts.flatMap((part) => {
    const [mine, theirs] = part.map((text) => text.match(CHARACTERS) ?? []);
    const places = [...(mine.length > theirs.length ? mine : theirs).keys()];
    const isHard = (i: number): boolean => inBlanks || /[^ -~]/.test(`${mine[i] ?? ""}${theirs[i] ?? ""}`);
    return places.filter((i) => mine[i] !== theirs[i] && isHard(i)).map((i) => [mine[i], theirs[i]]);
  });
  const texts = hard
    .slice(0, MOST_CODE_POINTS)
    .map((pair) => pair.map((text = "") => [...text].map(codePoint).join(" ") || "nothing").join(" against "));
  return texts.join(", ") || undefined;
}

export function codePoint(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}
