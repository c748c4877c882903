/** Gives each open finding its age at the baseline. A group is called old only on that evidence. */

import { type Dated, datedOf, inRunOrder } from "../core/result.js";
import { causeKey } from "../core/sameness.js";
import { isSameCast, type Past, pastAtPin, pastName } from "../engines/past.js";
import { hasMoved, isWhole } from "../findings/age.js";
import { showsSigns } from "../findings/signs.js";
import { sizeOf, textOf } from "../findings/size.js";
import { BASELINE, type Baseline, standingOf } from "./baseline.js";
import { callOf, type Run } from "./context.js";
import type { Listed } from "./record.js";
import { oldGroupsOf } from "./result.js";

/** At most this many findings that have shrunk into a bug of the baseline are shrunk again, beside the first of each cause. */
const MOST_SHRUNK_AGAIN = 40;

export async function ageAtBaseline(run: Run, baseline: Baseline): Promise<void> {
  const { rig, jobs, journal } = run;
  const { baseline: record } = journal.record.progress;
  if (!record || record.trouble) return;
  // It is built only if some finding needs it.
  let building: Promise<Past> | undefined;
  const past = (): Promise<Past> => {
    building ??= pastAtPin(run, record.engines, BASELINE);
    return building;
  };
  const ageOf = async ({ name }: Listed): Promise<Dated> => {
    const [seen, recorded] = [journal.firstSeen(name) ?? journal.failure(name), baseline.firstSeen(name)];
    const isSameCase = recorded && textOf(recorded.case) === textOf(seen.case);
    if (isSameCase && isWhole(seen) && isSameCast(rig, record.engines))
      return jobs.ask("ageOnRecord", { seen, recorded, past: pastName(run, record.engines, BASELINE) }, callOf(run));
    return jobs.ask("age", { seen, past: await past() }, callOf(run));
  };

  const open = [...journal.record.findings.values()].filter(({ settled, known }) => settled && known === undefined);
  const shrunkAgain = new Set<string>();
  let left = MOST_SHRUNK_AGAIN;
  // In the order of a whole run, so that a merge shrinks the same ones again.
  for (const finding of open.sort(inRunOrder)) {
    const { name, seed, edge, cause, firstSeen } = finding;
    if (name.startsWith("baseline-") && finding.atBaseline) continue;
    let dated = await ageOf(finding);
    const seen = journal.firstSeen(name) ?? journal.failure(name);
    const signs = oldGroupsOf(record, [cause], "group").map((group) => group.signs);
    if (dated.age === "old" && signs.length === 0) {
      // An old finding may have shrunk into a regression that no seed has shown.
      const shrunk = await jobs.ask("age", { seen: journal.failure(name), past: await past() }, callOf(run));
      if (hasMoved(shrunk)) dated = shrunk;
    }
    // If the case's first failure is a known one, the finding is of a later failure, which the signs are not held against.
    const isUnlike =
      signs.length > 0 && seen.symptom === firstSeen && !signs.some((own) => showsSigns(rig.game, seen, own));
    if (signs.length > 0 && (isUnlike || hasMoved(dated))) {
      const apart = { dated, past: await past(), signs: isUnlike ? signs : [] };
      const examined = { ...finding, failure: journal.failure(name), shrunk: finding.shrunk ?? "not", work: 0 };
      const isFirst = !shrunkAgain.has(causeKey(cause));
      shrunkAgain.add(causeKey(cause));
      // The others go back to their originals, so that none leads its group with the old bug's case.
      const judged =
        left-- > 0 || isFirst
          ? await jobs.ask("examineApart", { seen, examined, apart }, callOf(run))
          : { ...examined, failure: seen, shrunk: "not" as const, size: sizeOf(rig.game, seen.case) };
      journal.write({ type: "examined", name, seed, edge, seen, judged: { ...judged, dated: datedOf(finding) } });
    }
    const atBaseline = signs.length === 0 || isUnlike ? "new" : standingOf(dated);
    journal.write({ type: "aged", name, dated, atBaseline });
  }
}
