import { SIDES } from "../core/case.js";
import { RigError } from "../core/errors.js";
import { restored } from "../core/failure.js";
import type { Diagnosis, Group } from "../core/result.js";
import { Pool } from "../engines/pool.js";
import { blameByChange } from "../findings/diagnose.js";
import { fresh } from "../findings/probe.js";
import type { Run } from "./context.js";
import { groupsOf } from "./result.js";

/** Only the first groups are diagnosed, and fewer still get suspects, which take seconds each. `diffrig explain` does any other. */
const MOST = { diagnosed: 50, withSuspects: 10, members: 6 };

/** Gives each group that is not known its rules, the engine at fault if there is evidence, and suspects if they are wanted. */
export async function diagnoseGroups({ jobs, journal, signal }: Run, withSuspects: boolean): Promise<void> {
  const groups = groupsOf(journal.record, journal).filter(({ known }) => known === undefined);
  const known = journal.record.progress.excuses ?? [];
  const diagnosing = groups.slice(0, MOST.diagnosed).map(async (group, i) => {
    const suspects = withSuspects && i < MOST.withSuspects;
    // A resumed run may have diagnosed it already.
    if (group.rules && (group.suspects || !suspects)) return;
    const members = group.members.slice(0, suspects ? MOST.members : 1).map((name) => journal.failure(name));
    const diagnosed = await jobs.ask("diagnose", { members, suspects, known }, { signal });
    journal.write({ type: "diagnosed", name: group.leader.name, ...diagnosed });
  });
  await Promise.all(diagnosing);
}

/** For a new group that no oracle decides: builds each engine at the baseline's commit, and sees whose answer has changed. */
export async function blameChanges(run: Run): Promise<void> {
  const { journal } = run;
  const groups = (journal.record.progress.baseline ? groupsOf(journal.record, journal) : []).filter(
    ({ blame, commits, known, cause }) => !blame && commits?.length && !known && cause.verdict === "diverge",
  );
  for (const group of groups.slice(0, MOST.diagnosed)) {
    let blame: Diagnosis["blame"];
    try {
      blame = await blameSince(run, group);
    } catch (error) {
      // A commit that is not here, or does not build, is no evidence either way.
      if (error instanceof RigError) return;
      throw error;
    }
    const suspects = group.suspects?.filter(({ engine }) => engine === blame?.engine);
    if (blame)
      journal.write({
        type: "diagnosed",
        name: group.leader.name,
        diagnosis: { blame, rules: group.rules ?? [], suspects },
      });
  }
}

async function blameSince(
  { rig, choices, signal }: Run,
  { commits = [], exhibit }: Group,
): Promise<Diagnosis["blame"]> {
  const past = rig.engines.map((_, place) => commits.find(({ side }) => side === SIDES[place])?.good);
  const engines = await Promise.all(
    past.map((commit, place) => (commit ? choices.at(place, commit) : rig.engines[place])),
  );
  const { answers } = await fresh(new Pool({ ...rig, engines }, signal))(exhibit.case);
  return blameByChange(
    rig,
    restored(exhibit),
    past.map((commit, place) => (commit ? { commit, answer: answers[place] } : undefined)),
  );
}
