import { commandLine } from "../../core/site.js";
import { clip, visible } from "../../core/words.js";
import type { Column, PageData, ShownCase } from "../page-data.js";
import { element } from "./dom.js";
import { folderOf } from "./folder.js";
import { markedText } from "./marked-text.js";
import { pictureView } from "./picture.js";
import { linkTo, type Place } from "./place.js";

const STEP_COLUMNS = 48;

async function unpacked(packed: string): Promise<ShownCase> {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function link(
  place: Place,
  text: string,
  isCurrent: boolean,
  more: Record<string, string | undefined> = {},
): HTMLElement {
  return element(
    "a",
    { href: linkTo(place), class: "tab", "aria-current": isCurrent ? "true" : undefined, ...more },
    text,
  );
}

/** Returns the viewer of one group, at the finding, the view and the step that the place names. */
export async function viewerAt(data: PageData, place: Place & { group: string }): Promise<HTMLElement[]> {
  const { group } = place;
  const members = data.members[group];
  if (members.length === 0)
    return [element("p", {}, "These findings were only counted. result.json has some of their seeds.")];
  const finding = place.finding !== undefined && members.includes(place.finding) ? place.finding : members[0];
  const packed = data.findings[finding] ?? {};
  const view = place.view === "original" || (!packed.shrunk && packed.original) ? "original" : "shrunk";
  const file = `${folderOf(data)}/${finding}/${view === "original" ? "original" : "case"}.json`;
  const options = members.map((name, i) =>
    element("option", { value: name, selected: name === finding ? "" : undefined }, i === 0 ? `${name} (first)` : name),
  );
  const choice = element(
    "div",
    { class: "choice" },
    element("label", {}, "Finding ", element("select", { "data-key": "finding" }, options)),
    (packed.shrunk || !packed.original) &&
      link({ group, finding }, "Shrunk case", view === "shrunk", { "data-key": "shrunk" }),
    link({ group, finding, view: "original" }, "Original case", view === "original", { "data-key": "original" }),
  );
  const command = element(
    "p",
    { class: "command" },
    element("span", {}, "Replay"),
    element("code", {}, commandLine(data.site, "replay", file, ...data.replayFlags)),
    element("button", { type: "button", "data-copy": "", "aria-label": "Copy the replay command" }, "Copy"),
  );
  const own = packed[view];
  const here = { group, finding, view: view === "original" ? view : undefined, step: place.step };
  const body = own
    ? caseView(await unpacked(own), here)
    : [element("p", {}, "This case is not in the page, which has to stay small. The command below shows it.")];
  return [choice, ...body, command];
}

function caseView(shown: ShownCase, place: Place): HTMLElement[] {
  const { size, setup, steps, index, message, columns } = shown;
  const asked = Number(place.step);
  const step = Number.isInteger(asked) && asked >= 0 && asked <= steps.length ? asked : (index ?? steps.length);
  const to = (other: number): Place => ({ ...place, step: String(Math.max(0, Math.min(steps.length, other))) });
  const tabs = ["start", ...steps].map((text, i) => {
    const label = `${i === index ? "✗ " : ""}${i === 0 ? text : `${i}. ${visible(clip(text, STEP_COLUMNS))}`}`;
    // The arrow keys move among the steps, so Tab stops only at the present one.
    return link(to(i), label, i === step, {
      "data-key": i === step ? "step" : undefined,
      tabindex: i === step ? undefined : "-1",
      class: i === index ? "tab fails" : "tab",
    });
  });
  const frameIndex = ({ frames, script }: Column): number =>
    script ? Math.max(0, frames.length - 1 - steps.length + step) : step;
  const texts = columns.map((column) =>
    typeof column.frames === "string" ? column.frames : (column.frames[frameIndex(column)] ?? ""),
  );
  const pictures = columns.map((column) => column.pictures?.[frameIndex(column)]);
  const panes = columns.map(({ name, stderr, thrownAt, script, frames }, i) => {
    // A refusal or a crash is no frame to hold another against.
    const differing = texts.findIndex(
      (text, other) => text !== texts[i] && typeof columns[other].frames === typeof frames,
    );
    const other = differing < 0 ? i : differing;
    const picture = pictures[i];
    const stack = thrownAt?.[typeof frames === "string" ? 0 : frameIndex(columns[i])];
    return element(
      "div",
      { class: "pane" },
      element("h3", {}, name),
      script && element("pre", { class: "setup" }, visible(script.join("\n"))),
      picture ? pictureView(picture, pictures[other] ?? picture) : undefined,
      markedText(texts[i], texts[other]),
      stack && [element("h3", {}, "Thrown at"), element("pre", { class: "setup", tabindex: "0" }, visible(stack))],
      stderr && [
        element("h3", {}, "Standard error"),
        element("pre", { class: "setup", tabindex: "0" }, visible(stderr)),
      ],
    );
  });
  const fails = step === (index ?? step);
  const note = fails
    ? `${index === undefined ? "Fails at a step that is not known" : "Fails here"}: ${message}`
    : new Set(texts).size === 1
      ? "No difference at this step."
      : "These differ.";
  return [
    element("p", { class: "dim" }, size),
    element(
      "pre",
      { class: "setup", tabindex: "0", hidden: setup.length === 0 ? "" : undefined },
      visible(setup.join("\n")),
    ),
    element(
      "nav",
      { "aria-label": "Steps" },
      link(to(step - 1), "←", false, { "data-key": "ArrowLeft", "aria-label": "Previous step" }),
      link(to(step + 1), "→", false, { "data-key": "ArrowRight", "aria-label": "Next step" }),
      tabs,
    ),
    element("p", { class: fails ? "note fails" : "note" }, visible(note)),
    element("div", { class: "panes" }, panes),
  ];
}
