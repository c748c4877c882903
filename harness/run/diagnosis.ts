import { SIDES } from "../core/case.js";
import { RigError } from "../core/errors.js";
import { restored } from "../core/failure.js";
import { Pool } from "../engines/pool.js";
import { blameByChange } from "../findings/diagnose.js";
import { callOf, type Run } from "./context.js";
import { groupsOf } from "./result.js";

/** Only the first groups are diagnosed, and fewer still get suspects, which take seconds each. `diffrig explain` does any other. */
const MOST = { diagnosed: 50, withSuspects: 10, members: 6 };

/** Gives each group that is not known its rules, the engine at fault if there is evidence, and suspects if they are wanted. */
export async function diagnoseGroups(run: Run, withSuspects: boolean): Promise<void> {
  const { jobs, journal } = run;
  const groups = groupsOf(journal.record, journal).filter(({ known }) => known === undefined);
  const diagnosing = groups.slice(0, MOST.diagnosed).map(async (group, i) => {
    const suspects = withSuspects && i < MOST.withSuspects;
    // A resumed run may have diagnosed it already.
    if (group.rules && (group.suspects || !suspects)) return;
    const members = group.members.slice(0, suspects ? MOST.members : 1).map((name) => journal.failure(name));
    const diagnosed = await jobs.ask("diagnose", { members, suspects }, callOf(run));
    journal.write({ type: "diagnosed", name: group.leader.name, ...diagnosed });
  });
  await Promise.all(diagnosing);
}

/** For a new group that no oracle decides: builds each engine at the baseline's commit, and sees whose answer has changed. */
export async function blameChanges({ rig, choices, journal, signal }: Run): Promise<void> {
  const groups = (journal.record.progress.baseline ? groupsOf(journal.record, journal) : []).filter(
    ({ blame, commits, known, cause }) => !blame && commits?.length && !known && cause.verdict === "diverge",
  );
  if (groups.length === 0) return;
  const commits = rig.engines.map((_, place) => groups[0].commits?.find(({ side }) => side === SIDES[place])?.good);
  try {
    const engines = await Promise.all(commits.map((commit, i) => (commit ? choices.at(i, commit) : rig.engines[i])));
    for (const { leader, exhibit, rules = [], suspects } of groups.slice(0, MOST.diagnosed)) {
      const blame = await blameByChange(new Pool({ ...rig, engines }, signal), restored(exhibit), commits);
      const diagnosis = { blame, rules, suspects: suspects?.filter(({ engine }) => engine === blame?.engine) };
      if (blame) journal.write({ type: "diagnosed", name: leader.name, diagnosis });
    }
  } catch (error) {
    // A commit that is not here, or does not build, is no evidence either way.
    if (!(error instanceof RigError) || error.code === "write") throw error;
  }
}
