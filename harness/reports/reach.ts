import type { PairCount, ReachReport } from "../core/tally.js";
import { columns, count, indent, percent } from "../core/words.js";

/** What was never reached comes first: it tells what to widen. */
export function reachText({ cases, commands, refused, endedEarly, counts, never, pairs }: ReachReport): string {
  const possible = pairs.filter(({ impossible }) => !impossible);
  const unmet = possible.filter((pair) => pair.count === 0);
  const unmetOfFired = unmet.filter(({ mechanics }) => !mechanics.some((name) => never.mechanic.includes(name)));
  const missing = [
    ...Object.entries(never).flatMap(([kind, names]) => (names.length > 0 ? [`${kind}s: ${names.join(", ")}`] : [])),
    ...(unmetOfFired.length > 0 ? ["pairs of mechanics that did fire apart:", indent(pairLines(unmetOfFired))] : []),
  ];
  const reasons = [...new Set(pairs.flatMap(({ impossible }) => impossible ?? []))];
  const impossible = reasons.map(
    (reason) => `${reason}:\n${indent(pairLines(pairs.filter((pair) => pair.impossible === reason)))}`,
  );
  const refuted = pairs.filter((pair) => pair.impossible && pair.count > 0);
  const met = possible.length - unmet.length;
  return [
    `Never reached in ${count(cases, "seed")}:\n${indent(missing.join("\n") || "nothing")}`,
    ...(refuted.length > 0 ? [`Listed as impossible, but seen:\n${indent(pairLines(refuted))}`] : []),
    [
      `Pairs of mechanics within one command: ${met} of ${possible.length} possible (${percent(met, possible.length)})`,
      `Refused: ${percent(refused, commands)} of ${count(commands, "command")} not malformed on purpose`,
      `Over before the script's last third: ${percent(endedEarly, cases)} of games`,
    ].join("\n"),
    ...Object.entries(counts).map(([kind, byName]) => `By ${kind}:\n${indent(columns(Object.entries(byName)))}`),
    ...(impossible.length > 0 ? [`Impossible pairs, not counted:\n${indent(impossible.join("\n"))}`] : []),
  ].join("\n\n");
}

function pairLines(pairs: readonly PairCount[]): string {
  const partners = new Map<string, string[]>();
  for (const {
    mechanics: [first, second],
  } of pairs)
    partners.set(first, [...(partners.get(first) ?? []), second]);
  return [...partners].map(([first, others]) => `${first} + ${others.join(", ")}`).join("\n");
}
