import { join } from "node:path";
import type { Game } from "../core/game.js";
import { readChecked } from "../files/json.js";
import { alike, type Cause, titleOf } from "../findings/cause.js";
import { groupFindings } from "../findings/group.js";
import { type Journal, REPORT_FILES } from "./journal.js";
import type { Group, Progress, Result } from "./result.js";

export type Baseline = { title: string; cause: Cause }[];

export async function readBaseline(folder: string): Promise<Baseline> {
  return (await readChecked(join(folder, REPORT_FILES.json), (schemas) => schemas.baselineFile)).groups;
}

export function conclude(game: Game, journal: Journal, baseline?: Baseline): Result {
  const findings = [...journal.findings.values()].sort(
    (x, y) => (x.seed ?? -1) - (y.seed ?? -1) || (x.name < y.name ? -1 : 1),
  );

  const groups = groupFindings(findings, game.commonTraits).map(({ members, cause }): Group => {
    const [leader] = members;
    return {
      title: titleOf(cause),
      cause,
      members: members.map(({ name }) => name),
      leader,
      exhibit: journal.exhibit(leader.name),
      known: leader.known,
      baseline: baseline && (baseline.some((old) => alike(old.cause, cause)) ? "old" : "new"),
    };
  });
  const gone = baseline?.filter((old) => !groups.some(({ cause }) => alike(old.cause, cause)));
  const trouble = troubleOf(journal.progress);
  const exitCode = findings.some(({ known }) => !known) ? 1 : trouble ? 2 : 0;
  return { ...journal.progress, findings, groups, gone, exitCode, trouble };
}

function troubleOf({ canary, stop, compared }: Progress): string | undefined {
  if (canary?.reported === false) return `the canary (${canary.kind}) was not reported, so this run proves nothing`;
  if (stop === "interrupted") return "the run was interrupted; add --resume to the same command to go on";
  return compared === 0 && stop !== "finding" ? "no case was compared" : undefined;
}
