import { visible } from "../../core/words.js";
import { type Row, rowsOf } from "../difference.js";
import { all, element } from "./dom.js";
import { markedText } from "./marked-text.js";
import { pictureView } from "./picture.js";
import { type Pane, textOf } from "./step.js";

/** Lines of a case. One such as "card: a long text" may wrap. Any other may be a row of a grid, and keeps its shape. */
export function linesView(lines: string[]): HTMLElement {
  const mayWrap = (line: string): boolean => /^ *[^\s:]+( \S+){0,8}: /.test(line) && !/\S {2}/.test(line);
  const views = lines.map((line) =>
    element("span", { class: mayWrap(line) ? "prose" : undefined }, visible(line), "\n"),
  );
  return element("pre", { class: "setup", tabindex: "0" }, views);
}

/** The frames of one step, side by side. */
export function panesView(panes: Pane[], offending: string[] = []): HTMLElement {
  const diffs = new Map<string, Row[]>();
  const rowsFor = (texts: string[]): Row[] => {
    const key = JSON.stringify(texts);
    if (!diffs.has(key)) diffs.set(key, rowsOf(texts[0], texts[1]));
    return diffs.get(key) as Row[];
  };
  const firstWith = (text?: string): number => panes.findIndex((pane) => textOf(pane) === text);
  const views = panes.map((pane) => {
    const { column, frame, absent, isLoud, remark } = pane;
    const opposite = panes[pane.against ?? -1] ?? pane;
    // A refusal is no frame to hold another against.
    const other = textOf(opposite) === undefined ? pane : opposite;
    const [text, otherText = ""] = [textOf(pane), textOf(other)];
    // Two texts are always diffed in one order, whichever pane asks.
    const side = firstWith(text) <= firstWith(otherText) ? 0 : 1;
    const picture = column.pictures?.[frame ?? -1];
    const stack = column.thrownAt?.[frame ?? (absent === column.instead ? 0 : -1)];
    const body =
      text === undefined
        ? element("pre", { class: isLoud ? "absent fails" : "absent" }, visible(absent ?? ""))
        : markedText(rowsFor(side === 0 ? [text, otherText] : [otherText, text]), { side, isLoud, offending });
    const otherPicture = isLoud && other.column.pictures?.[other.frame ?? -1];
    return element(
      "div",
      { class: isLoud ? "pane loud" : "pane" },
      element("h3", {}, column.name, remark && element("span", { class: "remark" }, ` (${remark})`)),
      picture ? pictureView(picture, otherPicture || picture) : element("div", {}),
      body,
      element(
        "div",
        {},
        column.related && [element("h3", {}, "Its setup and steps"), linesView(column.related.lines)],
        stack && [element("h3", {}, "Thrown at"), linesView(stack.split("\n"))],
        column.stderr && [element("h3", {}, "Standard error"), linesView(column.stderr.split("\n"))],
      ),
    );
  });
  return element("div", { class: "panes" }, views);
}

/** Scrolls each frame and each picture sideways to its first mark. They must be in the document. */
export function revealMarks(within: HTMLElement): void {
  for (const box of all(".frame, .scroll", within)) {
    const [mark] = all(".changed .spot, .differs", box).concat(all(".spot", box));
    const { left, width } = box.getBoundingClientRect();
    const at = (mark?.getBoundingClientRect().left ?? left) - left;
    if (at > width * 0.8) box.scrollLeft = at - width / 2;
  }
}
