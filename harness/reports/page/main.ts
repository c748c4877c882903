/**
 * The report page's script. scripts/bundle.ts builds it, and html/report.ts puts it into the page.
 *
 * The address says what the page shows. Going to another case adds an entry to the history. A step, a filter and a search
 * change the present entry, so Back leads to the place before the case.
 */
import { shellWord } from "../../core/words.js";
import type { PageData, PairsData } from "../page-data.js";
import { copy } from "./copy.js";
import { all } from "./dom.js";
import { folderOf } from "./folder.js";
import { narrow } from "./list.js";
import { locate } from "./locate.js";
import { unpacked } from "./packed.js";
import { pairsView } from "./pairs.js";
import { linkTo, type Place, placeOf } from "./place.js";
import { ruleView } from "./rule-text.js";
import { Viewer } from "./viewer.js";

const data: PageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
const [lost] = all("#lost");
const viewers = new Map(all<HTMLDetailsElement>("details.group").map((group) => [group.id, new Viewer(data, group)]));
let place: Place = {};
/** The viewer that the arrow keys move. */
let active: Viewer | undefined;
let heldIn: Viewer | undefined;

function record(next: Place, how: "pushState" | "replaceState"): void {
  place = next;
  if (linkTo(next) !== linkTo(placeOf(location.hash))) history[how](null, "", linkTo(next));
}

function tell(note = ""): void {
  Object.assign(lost, { textContent: note, hidden: note === "" });
}

const narrowing = (): Place => ({ filter: place.filter, search: place.search });
const isShown = ({ group }: Viewer): boolean => !group.hidden;

/** Shows what the address names. If it names no case, that is the first group. */
async function follow(): Promise<void> {
  const asked = placeOf(location.hash);
  const { id, finding, note } = locate(data, asked);
  const left = active;
  place = asked;
  narrow(data, place);
  active = id ? viewers.get(id) : note ? undefined : [...viewers.values()].find(isShown);
  if (left && left !== active) left.group.open = false;
  const missing = await active?.show(id && !note ? { ...asked, finding } : { finding });
  if (place !== asked) return;
  const isHidden = id && active && !isShown(active);
  tell(note ?? (isHidden ? "The link's filter or search hides the case that it names." : missing));
  if (id) active?.reveal();
}

/** Goes to another case. A filter or a search that would hide it is dropped. */
async function visit(target: Place, from: Element): Promise<void> {
  const { id, finding, note } = locate(data, target);
  const viewer = viewers.get(id ?? "");
  tell(note);
  if (!viewer) return;
  record(
    { group: id, finding, view: target.view, step: target.step, ...(isShown(viewer) && narrowing()) },
    "pushState",
  );
  narrow(data, place);
  active = viewer;
  await viewer.show(place);
  if (from.closest(".viewer, summary")) return;
  viewer.group.scrollIntoView();
  all("summary", viewer.group)[0].focus({ preventScroll: true });
}

function stepped(viewer: Viewer): void {
  // The first step in a case that the address does not name is a move to that case.
  record(
    { ...viewer.place, ...narrowing() },
    active === viewer && locate(data, place).id ? "replaceState" : "pushState",
  );
  active = viewer;
  tell();
}

function narrowTo(change: Place): void {
  const next = { ...place, ...change };
  narrow(data, next);
  // The address names no case that is out of sight.
  record(active && !isShown(active) ? { filter: next.filter, search: next.search } : next, "replaceState");
  tell();
}

const viewerOf = (target: Element): Viewer | undefined => viewers.get(target.closest("details.group")?.id ?? "");

function onClick(event: MouseEvent): void {
  const target = (event.target as Element).closest<HTMLElement>("a[href^='#'], button, .group > summary");
  const isPlain = !event.ctrlKey && !event.metaKey && !event.shiftKey;
  if (!target) return;
  const [viewer, { copy: copies, markdown, filter, step }] = [viewerOf(target), target.dataset];
  if (copies !== undefined) void copy(target, target.previousElementSibling?.textContent ?? "");
  else if (markdown) void copy(target, data.entries[markdown].markdown ?? "");
  else if (filter !== undefined) narrowTo({ filter });
  else if (step && viewer?.stepTo(step)) stepped(viewer);
  else if (target instanceof HTMLAnchorElement && isPlain) {
    event.preventDefault();
    void visit(placeOf(target.hash), target);
  } else if (target.matches("summary") && viewer && !viewer.group.open) {
    event.preventDefault();
    void visit(viewer.place, target);
  }
}

function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const inSteps = target.closest(".steps") && { ArrowUp: "previous", ArrowDown: "next", Home: "0", End: "last" };
  const keys: Record<string, string | undefined> = { ArrowLeft: "previous", ArrowRight: "next", ...inSteps };
  const scrolls = target.matches("pre, .scroll, .setup") && target.scrollWidth > target.clientWidth;
  const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const move = keys[event.key];
  if (!move || isTaken || scrolls || target.matches("input, select")) return;
  const viewer = [viewerOf(target), active, ...viewers.values()].find((one) => one && isShown(one) && one.group.open);
  if (!viewer) return;
  event.preventDefault();
  if (!viewer.stepTo(move)) return;
  viewer.reveal();
  // Browsers limit how often the address may change, so a key that is held down changes it once it is let go.
  if (event.repeat) heldIn = viewer;
  else stepped(viewer);
}

for (const slot of all(".folder")) slot.textContent = shellWord(folderOf(data));
for (const rule of all(".rule-text")) rule.replaceChildren(...ruleView(rule.textContent ?? ""));
document.addEventListener("click", onClick);
document.addEventListener("keydown", onKey);
document.addEventListener("keyup", () => {
  if (heldIn) stepped(heldIn);
  heldIn = undefined;
});
document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement) narrowTo({ search: target.value });
  if (target instanceof HTMLSelectElement) void visit({ finding: target.value }, target);
});
addEventListener("popstate", follow);
void follow();
if (data.pairs)
  void unpacked<PairsData>(data.pairs).then((pairs) => all("#pairs")[0].append(...pairsView(pairs, data)));
