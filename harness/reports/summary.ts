import { SIDES } from "../core/case.js";
import { count, shellWord } from "../core/words.js";
import type { Group, Result } from "../run/result.js";

/** The sentences that every report shares. */

export function headline({ compared, findings, groups, seconds, stop, trouble }: Result): string {
  const failed = findings.filter(({ seed }) => seed !== null).length;
  const known = findings.filter((finding) => finding.known).length;
  const fresh = groups.filter((group) => !group.known).length;
  const time = `${seconds.toFixed(1)} s${stop === "time" ? ", when the time was up" : ""}`;
  if (findings.length === 0) return `${count(compared, "seed")} agreed in ${time}${trouble ? `, but ${trouble}` : ""}`;
  const parts = [
    fresh > 0 ? `${count(findings.length - known, "finding")} in ${count(fresh, "group")}` : "Nothing new",
    ...(known > 0 ? [count(known, "known divergence")] : []),
    `${count(Math.max(0, compared - failed), "seed")} agreed in ${time}`,
    ...(trouble ? [trouble] : []),
  ];
  return parts.join("; ");
}

/** What a reader should know beside the groups. */
export function notices({ canary, regressions, known, gone = [] }: Result): string[] {
  return [
    ...(canary?.reported ? [`The canary (${canary.kind}) was reported.`] : []),
    ...(regressions > 0 ? [`${count(regressions, "regression case")} ran first.`] : []),
    ...known
      .filter((entry) => entry.gone)
      .map(({ reason, witness }) => `A known divergence has gone: ${reason} (${witness} no longer fails)`),
    ...gone.map(({ title }) => `Gone since the baseline: ${title}`),
  ];
}

export function whatRan({ plan }: Result): string[] {
  const { game, generator, seeds, shard, options, engines } = plan;
  const sharded = shard.count > 1 ? `, shard ${shard.index}/${shard.count}` : "";
  return [
    `${game}, generator ${generator}, size ${options.size}, seeds ${seeds.first}..${seeds.last}${sharded}`,
    ...SIDES.map((side) => {
      const { command, fingerprint, plants } = engines[side];
      return `engine-${side}: ${command} (${fingerprint})${plants.length > 0 ? `, planted: ${plants.join(", ")}` : ""}`;
    }),
  ];
}

export function marksOf({ known, baseline }: Group): string[] {
  return [...(known ? ["known"] : []), ...(baseline ? [baseline] : [])];
}

export function membersText({ members }: Group): string {
  const lowest = members.toSorted((x, y) => x.localeCompare(y, "en", { numeric: true })).slice(0, 5);
  return `${count(members.length, "finding")}: ${lowest.join(", ")}${members.length > lowest.length ? ", ..." : ""}`;
}

export function replayCommand(file: string, flags: readonly string[]): string {
  return ["diffrig", "replay", file, ...flags].map(shellWord).join(" ");
}
