import type { PageData } from "../page-data.js";
import type { Place } from "./place.js";

/** The entry and the finding that an address leads to, and a note on whatever it names that the page lacks. */
export function locate(data: PageData, { group, finding }: Place): { id?: string; finding?: string; note?: string } {
  const entries = Object.entries(data.entries);
  const lacks = (what: string): string =>
    data.isPartial
      ? `This page has no ${what}. It leaves some of the run's findings out, so result.json may have it.`
      : `This report has no ${what}. The link may be to another run's report.`;
  const [holder] = entries.find(([, { members }]) => members.includes(finding ?? "")) ?? [];
  if (holder) return { id: holder, finding };
  const [id, entry] =
    entries.find(([own, { variants }]) => own === group || Object.hasOwn(variants, group ?? "")) ?? [];
  if (group && data.gone.includes(group)) return { note: `The group ${group} has gone since the baseline.` };
  if (group && !id) return { note: lacks(`group ${group}`) };
  const leader = id === group ? undefined : entry?.variants[group ?? ""];
  const instead = id ? ` The group ${group} is open below, at its simplest finding.` : "";
  return { id, finding: leader, note: finding ? lacks(`finding ${finding}`) + instead : undefined };
}
