/** GitHub's workflow commands, which put a message on a run's page and on a line of a file. */

import type { Group, Result, Suspect } from "../core/result.js";
import { clip, count, visible } from "../core/words.js";
import { groupBlameText, historyLines, marksOf } from "./advice.js";
import { nightWarnings } from "./night.js";
import { membersText, unexaminedText } from "./summary.js";

/** GitHub shows this many of each level for a step, and this much of a message. */
const MOST = { ofALevel: 10, characters: 4000 };

export function annotation(level: "error" | "warning", title: string, message: string, at?: Suspect): string {
  const escaped = (text: string, special: RegExp): string =>
    visible(clip(text, MOST.characters)).replace(special, encodeURIComponent);
  const fields = Object.entries({ ...(at?.path && { file: at.path, line: `${at.line}` }), title });
  const properties = fields.map(([name, value]) => `${name}=${escaped(value, /[%\n:,]/g)}`).join();
  return `::${level} ${properties}::${escaped(message, /[%\n]/g)}`;
}

/** An error for each open group, at its first suspect, and a warning for each further suspect. */
export function annotations(result: Result): string[] {
  const open = result.groups.filter(({ known }) => known === undefined);
  const placed = ({ suspects = [] }: Group): Suspect[] => suspects.filter(({ path }) => path);
  const guess = ({ engine, name, score }: Suspect): string => `Suspect: ${name} (${engine}, score ${score.toFixed(2)})`;
  const errors = [
    ...(result.trouble ? [annotation("error", "diffrig: not green", result.trouble)] : []),
    ...open.map((group) => {
      const [first] = placed(group);
      const lines = [
        group.title,
        membersText(group),
        groupBlameText(group),
        ...historyLines(group),
        first && guess(first),
      ];
      const title = ["diffrig:", ...marksOf(group), "group", group.id].join(" ");
      return annotation("error", title, lines.filter(Boolean).join("\n"), first);
    }),
    ...result.unexamined.map((heap) => annotation("error", "diffrig: not examined", unexaminedText(heap))),
  ];
  const left = errors.length - MOST.ofALevel + 1;
  if (left > 1)
    errors.splice(
      -left,
      left,
      annotation("error", "diffrig", `The summary has ${count(left, "more entry", "more entries")}.`),
    );
  // Each group gets its second suspect before any gets its third.
  const suspects = open
    .flatMap((group) => placed(group).map((suspect, rank) => ({ group, suspect, rank })))
    .filter(({ rank }) => rank > 0)
    .sort((x, y) => x.rank - y.rank);
  const warnings = [
    ...nightWarnings(result).map((text) => annotation("warning", "diffrig: the baseline", text)),
    ...suspects.map(({ group, suspect }) =>
      annotation("warning", `diffrig: a suspect of group ${group.id}`, `${guess(suspect)}\n${group.title}`, suspect),
    ),
  ];
  return [...errors, ...warnings.slice(0, MOST.ofALevel)];
}
