// The report page's script. scripts/bundle.ts builds it, and html.ts puts it into the page.
import { shellWord } from "../../core/words.js";
import type { PageData } from "../page-data.js";
import { all } from "./dom.js";
import { folderOf } from "./folder.js";
import { currentPlace, linkTo, type Place } from "./place.js";
import { viewerAt } from "./viewer.js";

const COPIED_MS = 1500;

const data: PageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
const groups = all<HTMLDetailsElement>("details.group");
const search = document.querySelector<HTMLInputElement>("#search");
let filter = "all";
/** The place that each group's viewer was last asked for. Unpacking takes a moment, and a later place must win. */
const asked = new Map<HTMLElement, Place>();

async function draw(group: HTMLDetailsElement, place: Place): Promise<void> {
  asked.set(group, place);
  const parts = await viewerAt(data, { ...place, group: group.id });
  const [viewer] = all(".viewer", group);
  if (asked.get(group) !== place) return;
  const focused = viewer.contains(document.activeElement) ? (document.activeElement as HTMLElement) : undefined;
  viewer.replaceChildren(...parts);
  if (focused) all(`[data-key="${focused.dataset.key ?? "step"}"]`, viewer)[0]?.focus({ preventScroll: true });
}

/** Opens what the address names. With no address, that is the first group. */
async function follow(): Promise<void> {
  const place = currentPlace();
  const named = groups.find(({ id }) =>
    place.group ? id === place.group : data.members[id].includes(place.finding ?? ""),
  );
  const group = named ?? groups.at(0);
  if (!group) return;
  const wasOpen = group.open && !group.hidden;
  Object.assign(group, { open: true, hidden: false });
  await draw(group, named ? place : {});
  const { top, bottom } = group.getBoundingClientRect();
  if (named && (!wasOpen || top > innerHeight || bottom < 0)) group.scrollIntoView();
}

/** A group's Markdown ends with the facts of the whole run, which would match in every group. */
const ownText = (id: string): string => data.markdown[id]?.replace(/\n\n- (Started|Game):.*$/s, "") ?? "";
const searched = new Map(
  groups.map((group) => [group, [group.textContent, ownText(group.id)].join(" ").toLowerCase()]),
);

function narrow(): void {
  const words = search?.value.toLowerCase().split(/\s+/) ?? [];
  for (const [group, text] of searched) {
    const found = words.every((word) => text.includes(word) || data.members[group.id].includes(word));
    group.hidden = !found || (filter !== "all" && group.dataset.kind !== filter);
  }
  for (const button of all("[data-filter]"))
    button.setAttribute("aria-pressed", String(button.dataset.filter === filter));
  const shown = groups.filter(({ hidden }) => !hidden).length;
  all("#shown")[0].textContent = shown === groups.length ? "" : `${shown} of ${groups.length} shown`;
}

async function copy(button: HTMLElement, text: string): Promise<void> {
  button.dataset.label ??= button.textContent ?? "";
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    // A browser allows no copying on a page that came over plain HTTP.
    prompt("Copy this text:", text);
  }
  setTimeout(() => Object.assign(button, { textContent: button.dataset.label }), COPIED_MS);
}

for (const slot of all(".folder")) slot.textContent = shellWord(folderOf(data));
for (const group of groups) {
  all("summary", group)[0].addEventListener("click", () => {
    if (group.open) return;
    const place = { ...asked.get(group), group: group.id };
    history.pushState(null, "", linkTo(place));
    void draw(group, place);
  });
  // The browser's own search opens a group too.
  group.addEventListener("toggle", () => group.open && !asked.has(group) && draw(group, {}));
  group.addEventListener("change", ({ target }) =>
    location.assign(linkTo({ group: group.id, finding: (target as HTMLSelectElement).value })),
  );
  group.addEventListener("keydown", (event) => {
    const moves =
      event.key.startsWith("Arrow") && !event.altKey && !(event.target as HTMLElement).matches("select, pre");
    if (moves) all(`[data-key="${event.key}"]`, group)[0]?.click();
  });
}
document.addEventListener("click", ({ target }) => {
  const button = (target as HTMLElement).closest("button");
  const { copy: copies, markdown, filter: kind } = button?.dataset ?? {};
  if (button && copies !== undefined) void copy(button, button.previousElementSibling?.textContent ?? "");
  if (button && markdown) void copy(button, data.markdown[markdown]);
  filter = kind ?? filter;
  if (kind) narrow();
});
search?.addEventListener("input", narrow);
addEventListener("hashchange", follow);
void follow();
