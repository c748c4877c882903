import { type BugExcuses, type BugPower, median, sumOf, type TogetherSet } from "../core/figures.js";
import { columns, count, percent } from "../core/words.js";

export function powerText(powers: readonly BugPower[], mostSeeds: number): string {
  const seedsOf = ({ seeds }: BugPower): number[] => seeds.map((n) => n ?? Number.POSITIVE_INFINITY);
  const shown = (n: number): string => (Number.isFinite(n) ? String(n) : `>${mostSeeds}`);
  const rows = powers.map((power) => {
    const { bug, engine, rule, shrunk } = power;
    const size = shrunk ? [shrunk.commands, shrunk.parts, shrunk.seconds.toFixed(1)] : ["-", "-", "-"];
    return [bug, engine, rule, shown(median(seedsOf(power))), shown(Math.max(...seedsOf(power))), ...size];
  });
  const missed = powers.filter(({ seeds }) => seeds.includes(null));
  const all = powers.flatMap(seedsOf);
  const shrunk = powers.flatMap((power) => power.shrunk ?? []);
  const named = shrunk.flatMap((one) => one.named ?? []);
  const cited = powers.filter((power) => power.shrunk?.rules.includes(power.rule)).length;
  const shrinking = (): string =>
    `Shrunk, at the median: ${count(median(shrunk.map(({ commands }) => commands)), "command")} and ${count(median(shrunk.map(({ parts }) => parts)), "part")}, in ${median(shrunk.map(({ seconds }) => seconds)).toFixed(1)} s; the slowest took ${Math.max(...shrunk.map(({ seconds }) => seconds)).toFixed(1)} s`;
  return [
    columns([["bug", "engine", "rule", "median seeds", "worst", "commands", "parts", "shrink s"], ...rows]),
    "",
    `${powers.length - missed.length} of ${count(powers.length, "planted bug")} found from every start`,
    ...tierLines(powers),
    ...(missed.length > 0 ? [`Missed: ${missed.map(({ bug }) => bug).join(", ")}`] : []),
    `Seeds needed: ${shown(median(all))} at the median, ${shown(Math.max(...all))} at worst`,
    ...(shrunk.length > 0 ? [shrinking()] : []),
    ...(shrunk.some(({ rules }) => rules.length > 0)
      ? [`The bug's rule is among those cited for ${cited} of ${shrunk.length}`]
      : []),
    ...(named.length > 0
      ? [
          `Its file is among the first three suspects' for ${named.filter((one) => one.file).length} of ${named.length}, and its function among the five for ${named.filter((one) => one.function).length}`,
        ]
      : []),
  ].join("\n");
}

/** Such as "ordinary: 13 of 14". Empty if the bugs have no tiers. */
function tierLines(powers: readonly BugPower[]): string[] {
  return [...new Set(powers.flatMap(({ tier }) => tier ?? []))].map((name) => {
    const own = powers.filter(({ tier }) => tier === name);
    return `  ${name}: ${own.filter(({ seeds }) => !seeds.includes(null)).length} of ${own.length}`;
  });
}

export function togetherText(sets: readonly TogetherSet[]): string {
  const total = (field: "groups" | "findings" | "underOwnBug"): number => sumOf(sets, (set) => set[field]);
  const found = sumOf(sets, (set) => set.found.length);
  const leading = found - sumOf(sets, ({ hidden }) => hidden.length);
  const rows = sets.map(({ groups, findings, underOwnBug, ...set }, i) => {
    return [i + 1, set.found.length, groups, findings, underOwnBug, set.hidden.join(", ") || "-"];
  });
  return [
    columns([["set", "bugs found", "groups", "examined", "under their own bug", "lead no group"], ...rows]),
    "",
    `Bugs with a finding that lead a group: ${leading} of ${found} (${percent(leading, found)})`,
    `Groups for each bug: ${(total("groups") / Math.max(1, found)).toFixed(2)}`,
    `Findings that stand under their own bug: ${percent(total("underOwnBug"), total("findings"))}`,
  ].join("\n");
}

export function excusesText(bugs: readonly BugExcuses[]): string {
  const total = (field: `${"own" | "committed" | "others"}${"" | "Excused"}`): number =>
    sumOf(bugs, (bug) => bug[field]);
  const share = (part: number, whole: number): string =>
    `${part} of ${whole.toLocaleString("en-US")} (${whole > 0 ? ((100 * part) / whole).toFixed(2) : 0}%)`;
  const rows = bugs.map((one) => [one.bug, `${one.ownExcused} of ${one.own}`, one.wronglyExcused.join(", ") || "-"]);
  const wrongPairs = sumOf(bugs, ({ wronglyExcused }) => wronglyExcused.length);
  return [
    columns([["known bug", "own findings excused", "looks like"], ...rows]),
    "",
    `Own findings excused, on later seeds: ${share(total("ownExcused"), total("own"))}`,
    `Findings of a later commit that look like the known bug, and are excused: ${share(total("committedExcused"), total("committed"))}`,
    `Findings of another bug that was there at the pin, and look like the known one: ${share(total("othersExcused"), total("others"))}`,
    `Ordered pairs of such bugs with a finding that looks like it: ${share(wrongPairs, bugs.length * (bugs.length - 1))}`,
  ].join("\n");
}
