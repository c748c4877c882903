import { diffArrays, diffChars } from "diff";
import { element } from "./dom.js";

const DIFF_TIMEOUT_MS = 300;
/** Lines that share less than this are different lines, and marking their characters would be noise. */
const LEAST_SHARED = 0.4;
const INVISIBLE = /([^\P{C}\t]|[^\P{Z} ])/u;
const ANY_BLANK = /([\p{C}\p{Z}])/u;
const BLANK_SIGNS: Record<string, string> = { " ": "·", "\t": "→" };

/** Returns the text with a sign in place of each invisible character; within a difference, for spaces and tabs too. */
function shown(text: string, differs: boolean): (string | HTMLElement)[] {
  return text.split(differs ? ANY_BLANK : INVISIBLE).map((piece, i) => {
    if (i % 2 === 0) return piece;
    const code = `U+${piece.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
    return element("span", { class: "invisible", title: code }, BLANK_SIGNS[piece] ?? code);
  });
}

function changedLine(line: string, other: string | undefined): HTMLElement {
  const changes = other === undefined ? undefined : diffChars(line, other, { timeout: DIFF_TIMEOUT_MS });
  const shared =
    changes?.reduce((sum, { added, removed, value }) => sum + (added || removed ? 0 : value.length), 0) ?? 0;
  if (!changes || shared < LEAST_SHARED * Math.min(line.length, other?.length ?? 0))
    return element("span", { class: "line changed" }, element("mark", {}, shown(line, line.trim() === "")), "\n");
  const pieces = changes.map(({ added, removed, value }, i) => {
    if (removed) return element("mark", {}, shown(value, true));
    if (added)
      return !changes[i - 1]?.removed && element("span", { class: "gap", title: "The other side has more here" });
    return shown(value, false);
  });
  return element("span", { class: "line changed" }, pieces, "\n");
}

/** Returns the text, with the lines and the characters marked in which it differs from the other. */
export function markedText(text: string, other: string): HTMLElement {
  const [mine, theirs] = [text.split("\n"), other.split("\n")];
  const changes = diffArrays(mine, theirs, { timeout: DIFF_TIMEOUT_MS }) ?? [
    { value: mine, removed: true, added: false },
    { value: theirs, removed: false, added: true },
  ];
  const lines = changes.map(({ added, removed, value }, i) => {
    const replacements = changes[i + 1]?.added ? changes[i + 1].value : [];
    if (removed) return value.map((line, n) => changedLine(line, replacements[n]));
    if (added)
      return (
        !changes[i - 1]?.removed &&
        element("span", { class: "line missing", title: "The other side has more lines here" })
      );
    return value.map((line) => element("span", { class: "line" }, shown(line, false), "\n"));
  });
  return element("pre", { class: "frame", tabindex: "0" }, lines);
}
