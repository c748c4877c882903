import { columns, count } from "../core/words.js";
import { type BugPower, median } from "../measure/power.js";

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
  const shrinking = (): string =>
    `Shrunk, at the median: ${count(median(shrunk.map(({ commands }) => commands)), "command")} and ${count(median(shrunk.map(({ parts }) => parts)), "part")}, in ${median(shrunk.map(({ seconds }) => seconds)).toFixed(1)} s; the slowest took ${Math.max(...shrunk.map(({ seconds }) => seconds)).toFixed(1)} s`;
  return [
    columns([["bug", "engine", "rule", "median seeds", "worst", "commands", "parts", "shrink s"], ...rows]),
    "",
    `${powers.length - missed.length} of ${count(powers.length, "planted bug")} found from every start`,
    ...(missed.length > 0 ? [`Missed: ${missed.map(({ bug }) => bug).join(", ")}`] : []),
    `Seeds needed: ${shown(median(all))} at the median, ${shown(Math.max(...all))} at worst`,
    ...(shrunk.length > 0 ? [shrinking()] : []),
  ].join("\n");
}
