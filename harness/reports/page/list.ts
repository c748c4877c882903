/** Narrows the list to a label and a search. */
import type { PageData } from "../page-data.js";
import { all } from "./dom.js";
import type { Place } from "./place.js";
import { isSeed, matcherOf } from "./query.js";

export function narrow({ entries }: PageData, { filter = "", search = "" }: Place): void {
  const [[input], [status]] = [all<HTMLInputElement>("#search"), all("#shown")];
  if (!input) return;
  if (input.value !== search) input.value = search;
  const [groups, matches] = [all("details.group"), matcherOf(search)];
  for (const group of groups) {
    const entry = entries[group.id];
    group.hidden = !matches(entry) || (filter !== "" && !entry.labels.includes(filter));
  }
  for (const button of all("[data-filter]"))
    button.setAttribute("aria-pressed", String(button.dataset.filter === filter));
  const shown = groups.filter(({ hidden }) => !hidden).length;
  const searching = isSeed(search)
    ? "A lone number finds the group of that seed. Put it in quotes to search the cases."
    : "A word matches whole words. End it with * to match their starts.";
  const hint = filter ? `None is labelled "${filter}"${search && " and matches the search"}.` : searching;
  status.textContent = shown === groups.length ? "" : `${shown} of ${groups.length} shown. ${shown === 0 ? hint : ""}`;
}
