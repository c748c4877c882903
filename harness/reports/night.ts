import type { Result } from "../core/result.js";
import { listed } from "../core/words.js";

const STORED = /^(baseline|earlier|corpus)-/;

/** What a reader must know before trusting a night's green, or the lack of a mark. */
export function nightWarnings({ night }: Result): string[] {
  if (!night) return [];
  const lost =
    "There is no baseline, so no group is called new or old. That is right on the first night. Otherwise the earlier nights are lost, as when a cache expires, and their bugs were not tried again.";
  return [
    ...(night.baseline === undefined ? [lost] : []),
    ...night.damaged.map((why) => `An earlier night is damaged, and was passed over: ${why}`),
  ];
}

export function nightNotices(result: Result): string[] {
  const { baseline, unproved = [] } = result.night ?? {};
  const dates = unproved.map(({ date }) => date);
  const passed =
    dates.length > 3
      ? `${dates.length} later nights`
      : `the ${dates.length > 1 ? "nights" : "night"} of ${listed(dates)}`;
  const held = `The baseline is the night of ${baseline}${dates.length > 0 ? `, as ${passed} proved nothing` : ""}.`;
  const stored = result.groups.filter(
    ({ known, members }) => known === undefined && members.every((name) => STORED.test(name)),
  );
  const advice = `Only stored cases show ${listed(stored.map(({ id }) => id))}. If such a case is out of the game's scope now, let the game "discard" it.`;
  return [
    ...(baseline === undefined ? [] : [held]),
    ...nightWarnings(result),
    ...(result.night && stored.length > 0 ? [advice] : []),
  ];
}
