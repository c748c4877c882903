import { clip, count, visible } from "../../core/words.js";
import type { ShownCase } from "../page-data.js";
import { element } from "./dom.js";
import { linesView, panesView, revealMarks } from "./panes.js";
import { stepOf } from "./step.js";

/** The list of steps has this much of each. The present step is shown whole below it. */
const LISTED_COLUMNS = 200;

/** One case. Only the frames are drawn anew at each step, so the list keeps its place and the focus. */
export class CaseView {
  readonly element: HTMLElement;
  step = 0;
  readonly #rows: HTMLElement[];
  readonly #list: HTMLElement;
  readonly #count = element("strong", {});
  readonly #present = element("div", {});

  constructor(private readonly shown: ShownCase) {
    const { size, caveats, earlier, setup, steps, index } = shown;
    const button = (step: string, text: string, more: Record<string, string | undefined>): HTMLElement =>
      element("button", { type: "button", "data-step": step, ...more }, text);
    this.#rows = ["start", ...steps].map((text, i) => {
      const label = `${i === index ? "✗ " : ""}${i === 0 ? text : `${i}. ${visible(clip(text, LISTED_COLUMNS))}`}`;
      return button(String(i), label, { tabindex: "-1", class: i === index ? "fails" : undefined });
    });
    this.#list = element("nav", { class: "steps", "aria-label": "Steps" }, this.#rows);
    const failure = index === 0 ? "the start" : `step ${index}`;
    this.element = element(
      "div",
      {},
      element("p", { class: "dim" }, visible([`${size}.`, ...caveats].join(" "))),
      earlier.length > 0 && linesView(earlier),
      element("div", { class: "case" }, setup.length > 0 && linesView(setup), steps.length > 0 && this.#list),
      element(
        "div",
        { class: "step-bar" },
        steps.length > 0 && [
          button("previous", "←", { "aria-label": "Previous step" }),
          button("next", "→", { "aria-label": "Next step" }),
          this.#count,
          index !== undefined && button("failing", `✗ Fails at ${failure}`, { class: "fails" }),
        ],
      ),
      this.#present,
    );
  }

  /** Takes a step's number, or "previous", "next", "last" or "failing". Returns whether there is such a step. */
  stepTo(asked: string): boolean {
    const { steps, index = steps.length } = this.shown;
    const words = {
      previous: this.step - 1,
      next: this.step + 1,
      last: steps.length,
      failing: Math.min(index, steps.length),
    };
    const step = new Map(Object.entries(words)).get(asked) ?? Number(asked);
    if (!this.#rows[step]) return false;
    const hadFocus = this.#list.contains(document.activeElement);
    // The arrow keys move among the steps, so Tab stops only at the present one.
    for (const row of [this.#rows[this.step], this.#rows[step]]) {
      row.setAttribute("aria-current", String(row === this.#rows[step]));
      row.tabIndex = row === this.#rows[step] ? 0 : -1;
    }
    this.step = step;
    if (hadFocus) this.#rows[step].focus({ preventScroll: true });
    this.#draw();
    return true;
  }

  #draw(): void {
    const [{ steps, offending }, { step }] = [this.shown, this];
    const { fails, note, panes } = stepOf(this.shown, step);
    this.#count.textContent =
      step === 0 ? `The start, before ${count(steps.length, "step")}` : `Step ${step} of ${steps.length}`;
    this.#scrollList();
    const row = this.#rows[step];
    const isCut = step > 0 && (row.scrollWidth > row.clientWidth || steps[step - 1].length > LISTED_COLUMNS);
    this.#present.replaceChildren(
      isCut ? element("pre", { class: "whole-step", tabindex: "0" }, visible(steps[step - 1])) : "",
      element("p", { class: fails ? "note fails" : "note", role: "status" }, visible(note)),
      panesView(panes, fails ? offending : undefined),
    );
    revealMarks(this.#present);
  }

  /** The failing step sticks to an edge of the list, so the present one keeps a row away from each edge. */
  #scrollList(): void {
    const list = this.#list;
    const height = list.scrollHeight / this.#rows.length;
    const [least, most] = [(this.step + 2.2) * height - list.clientHeight, (this.step - 1.2) * height];
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), most);
  }
}
