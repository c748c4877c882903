import type { PairCount, ReachReport } from "../core/tally.js";
import { columns, count, indent, percent } from "../core/words.js";

/** Two mechanics that would meet this often by chance, and never did, are kept apart by the generators. Fewer prove nothing. */
export const TELLING_MEETINGS = 5;

/** The possible pairs of mechanics that fired, but never together, each with how often they would by chance. */
export function unmetPairs({
  pairs,
  counts: { mechanic: fired },
  commands,
}: ReachReport): (PairCount & { due: number })[] {
  const dueOf = ({ mechanics }: PairCount): number =>
    (fired[mechanics[0]] * fired[mechanics[1]]) / Math.max(1, commands);
  return pairs
    .filter((pair) => !pair.impossible && pair.count === 0 && dueOf(pair) > 0)
    .map((pair) => ({ mechanics: pair.mechanics, count: 0, due: dueOf(pair) }));
}

export function gapsText(report: ReachReport, name: string): string {
  const fired = report.counts.mechanic[name];
  const heading = `Gaps of ${name}, which fired in ${count(fired, "command")} of ${count(report.cases, "seed")}:`;
  const unmet = unmetPairs(report)
    .filter(({ mechanics }) => mechanics.includes(name))
    .map(({ mechanics, due }) => ({ other: mechanics.find((one) => one !== name), due }))
    .sort((x, y) => y.due - x.due);
  const rare = unmet.flatMap(({ other, due }) => (due < TELLING_MEETINGS ? [other] : []));
  const lines = [
    ...unmet
      .slice(0, unmet.length - rare.length)
      .map(({ other, due }) => `never with ${other}, where chance alone gives about ${Math.round(due)}`),
    ...(rare.length > 0 ? [`too rare to tell, without more seeds: ${rare.join(", ")}`] : []),
  ];
  return `${heading}\n${indent(lines.join("\n") || (fired > 0 ? "none" : "it never fired"))}`;
}

/** What was never reached comes first, since it tells what to widen, and of that the gaps of the mechanics in focus. */
export function reachText(report: ReachReport, focus: readonly string[] = []): string {
  const { cases, commands, refused, endedEarly, counts, never, pairs } = report;
  const possible = pairs.filter(({ impossible }) => !impossible);
  const unmet = possible.filter((pair) => pair.count === 0);
  const others = unmetPairs(report).filter(({ mechanics }) => !mechanics.some((name) => focus.includes(name)));
  const telling = others.filter(({ due }) => due >= TELLING_MEETINGS);
  const rare = others.length - telling.length;
  const missing = [
    ...Object.entries(never).flatMap(([kind, names]) => (names.length > 0 ? [`${kind}s: ${names.join(", ")}`] : [])),
    ...(telling.length > 0 ? ["pairs of mechanics that often fired apart:", indent(pairLines(telling))] : []),
    ...(rare > 0 ? [`${count(rare, "pair")} too rare to tell, which --json lists`] : []),
  ];
  const reasons = [...new Set(pairs.flatMap(({ impossible }) => impossible ?? []))];
  const impossible = reasons.map(
    (reason) => `${reason}:\n${indent(pairLines(pairs.filter((pair) => pair.impossible === reason)))}`,
  );
  const refuted = pairs.filter((pair) => pair.impossible && pair.count > 0);
  const met = possible.length - unmet.length;
  return [
    ...focus.map((name) => gapsText(report, name)),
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
