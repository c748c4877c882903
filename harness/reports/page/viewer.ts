import { commandLine } from "../../core/site.js";
import type { Entry, PageData, ShownCase } from "../page-data.js";
import { CaseView } from "./case-view.js";
import { commandView } from "./copy.js";
import { all, element } from "./dom.js";
import { folderOf } from "./folder.js";
import { unpacked } from "./packed.js";
import { linkTo, type Place } from "./place.js";

const VIEWS = { shrunk: "Shrunk case", original: "Original case" };

/** Shows one finding of an entry at a time, shrunk or as it was generated. */
export class Viewer {
  readonly #entry: Entry;
  #place: Place;
  #case: CaseView | undefined;
  /** These stay while the case changes, and so keep the focus. */
  #parts: { select: HTMLSelectElement; tabs: HTMLElement[]; body: HTMLElement } | undefined;

  constructor(
    private readonly data: PageData,
    readonly group: HTMLDetailsElement,
  ) {
    this.#entry = data.entries[group.id];
    this.#place = { group: group.id };
    // The browser's own search opens a group too.
    group.addEventListener("toggle", () => group.open && !this.#parts && this.show({}));
  }

  get place(): Place {
    return this.#place;
  }

  /** Returns a note if the case has no such step. */
  async show({ finding = this.#entry.leader, view: wanted, step }: Place): Promise<string | undefined> {
    this.#parts ??= this.#build();
    const { select, tabs, body } = this.#parts;
    this.group.open = true;
    if (finding === undefined) return undefined;
    const packed = this.data.findings[finding] ?? {};
    const onlyOriginal = !packed.shrunk && packed.original !== undefined;
    const view = wanted === "original" || onlyOriginal ? "original" : "shrunk";
    const placeOf = (one: string): Place => ({ group: this.group.id, finding, view: one === "original" ? one : "" });
    const asked = { ...placeOf(view), step };
    this.#place = asked;
    const own = packed[view];
    const shown = own ? await unpacked<ShownCase>(own) : undefined;
    // Unpacking takes a moment, and a later place must win.
    if (this.#place !== asked) return undefined;
    select.value = finding;
    for (const [i, one] of Object.keys(VIEWS).entries()) {
      tabs[i].setAttribute("href", linkTo(placeOf(one)));
      tabs[i].setAttribute("aria-current", String(one === view));
    }
    tabs[0].hidden = onlyOriginal;
    this.#case = shown && new CaseView(shown);
    const file = `${folderOf(this.data)}/${finding}/${view === "original" ? "original" : "case"}.json`;
    const absent = "This case is not in the page, which has to stay small. The command below shows it.";
    body.replaceChildren(
      this.#case?.element ?? element("p", {}, absent),
      commandView("Replay", commandLine(this.data.site, "replay", file, ...this.data.replayFlags)),
    );
    if (!this.#case || (step && this.#case.stepTo(step))) return undefined;
    this.#case.stepTo("failing");
    this.#place = placeOf(view);
    return step ? `The case has no step ${step}, so it is open at its failure.` : undefined;
  }

  /** Takes a step's number, or one of the words of `CaseView.stepTo`. Returns whether there is such a step. */
  stepTo(step: string): boolean {
    if (!this.#case?.stepTo(step)) return false;
    this.#place = { ...this.#place, step: String(this.#case.step) };
    return true;
  }

  /** Scrolls the page, unless the present step and the top of its frames are in view. */
  reveal(): void {
    const [bar = this.group] = all(".step-bar", this.group);
    const [{ top }, start] = [bar.getBoundingClientRect(), this.group.getBoundingClientRect().top];
    if (top >= 0 && top < innerHeight * 0.75) return;
    (top - start < innerHeight * 0.6 ? this.group : bar).scrollIntoView();
  }

  #build(): { select: HTMLSelectElement; tabs: HTMLElement[]; body: HTMLElement } {
    const { members, leader, labels } = this.#entry;
    const isGroup = !labels.includes("not examined") && members.length > 1;
    const options = members.map((name) =>
      element("option", { value: name }, isGroup && name === leader ? `${name} (simplest)` : name),
    );
    const select = element("select", {}, options) as HTMLSelectElement;
    const tabs = Object.values(VIEWS).map((label) => element("a", { class: "tab" }, label));
    const body = element("div", {});
    const choice =
      members.length > 0
        ? element("div", { class: "choice" }, element("label", {}, "Finding ", select), tabs)
        : element("p", {}, "These findings were only counted. result.json has some of their seeds.");
    all(".viewer", this.group)[0].append(choice, body);
    return { select, tabs, body };
  }
}
