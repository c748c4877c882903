/** Where two texts differ, for a reader. The page and the text reports share it, so they mark the same things. */
import { diffArrays } from "diff";

const DIFF_TIMEOUT_MS = 500;
/** A line looks this far ahead for the one that took its place. */
const MOST_SKIPPED = 20;
/** A character with its accents and joined parts. */
const CHARACTER = /^.(?:\p{M}|\u200d.)*/su;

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

/** Where the first character in which two lines differ starts. */
export function differenceAt(left: string, right: string): number {
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  const isWithin = (line: string): boolean => /^(\p{M}|\p{Cs}|\u200d)/u.test(line.slice(at, at + 2));
  while (at > 0 && (isWithin(left) || isWithin(right) || left[at - 1] === "\u200d")) at--;
  return at;
}

/** Such as "U+00E9 against U+0065 U+0301", if the eye may miss the first difference: it is not ASCII, or only in blanks. */
export function codePointsText(left: string, right: string): string | undefined {
  const at = differenceAt(left, right);
  const characters = [left, right].map((line) => CHARACTER.exec(line.slice(at))?.[0] ?? "");
  const [first, second] = [left, right].map((line) => line.replace(/\s+/g, " ").trimEnd());
  if (first !== second && /^[ -~]*$/.test(characters.join(""))) return undefined;
  return characters.map((text) => [...text].map(codePoint).join(" ") || "the line's end").join(" against ");
}

export function codePoint(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}
