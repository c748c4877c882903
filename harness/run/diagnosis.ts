import { callOf, type Run } from "./context.js";
import { groupsOf } from "./result.js";

/** Only the first groups are diagnosed, and fewer still get suspects, which take seconds each. `diffrig explain` does any other. */
const MOST = { diagnosed: 50, withSuspects: 30, members: 6 };

/** Gives each group that is not known its rules, the engine at fault if there is evidence, and suspects if they are `wanted`. */
export async function diagnoseGroups(run: Run, wanted: boolean | undefined): Promise<void> {
  const { jobs, journal } = run;
  const groups = groupsOf(journal.record, journal).filter(({ known }) => known === undefined);
  // Groups are joined by their suspects, here or in a merge.
  const mayJoin =
    groups.filter(({ cause }) => cause.verdict === "diverge").length > 1 ||
    journal.record.progress.plan.shard.count > 1;
  const withSuspects = wanted ?? mayJoin;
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
