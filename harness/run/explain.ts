import { SIDES } from "../core/case.js";
import { RigError } from "../core/errors.js";
import type { Diagnosis, Group } from "../core/result.js";
import { Request } from "../engines/engine.js";
import { openEngine } from "../engines/lineup.js";
import type { EngineChoices } from "../engines/resolve.js";
import type { Rig } from "../engines/rig.js";
import { blameByChange } from "../findings/diagnose.js";
import type { Baseline } from "./baseline.js";
import { groupsOf } from "./conclude.js";
import type { Jobs } from "./jobs.js";
import type { Journal } from "./journal.js";

/** Only the first groups are diagnosed, and fewer still get suspects, which take seconds each. `diffrig explain` does any other. */
const MOST = { diagnosed: 50, withSuspects: 10, members: 6 };

export interface Explainer {
  rig: Rig;
  choices: EngineChoices;
  jobs: Jobs;
}

/** Gives each group that is not known its rules, the engine at fault if there is evidence, and suspects if they are wanted. */
export async function diagnoseGroups(
  { jobs }: Explainer,
  journal: Journal,
  baseline: Baseline | undefined,
  suspects: boolean,
): Promise<void> {
  const groups = groupsOf(journal, baseline).filter(({ known }) => known === undefined);
  const diagnosing = groups.slice(0, MOST.diagnosed).map(async ({ leader, members, rules, suspects: had }, i) => {
    const wanted = suspects && i < MOST.withSuspects;
    if (rules && (had || !wanted)) return;
    const failures = members.slice(0, wanted ? MOST.members : 1).map((name) => journal.failure(name));
    const { leader: failure, diagnosis } = await jobs.whenFree((job) => job.diagnose(failures, wanted));
    journal.update(leader, failure);
    journal.setDiagnosis(leader.name, diagnosis);
  });
  await Promise.all(diagnosing);
}

/** For a new group that no oracle decides: builds each engine at the baseline's commit, and sees whose answer has changed. */
export async function blameChanges(explainer: Explainer, journal: Journal, baseline: Baseline): Promise<void> {
  const groups = groupsOf(journal, baseline).filter(
    ({ blame, commits, known, cause }) => !blame && commits?.length && !known && cause.verdict === "diverge",
  );
  for (const group of groups.slice(0, MOST.diagnosed)) {
    let blame: Diagnosis["blame"];
    try {
      blame = await blameSince(explainer, group);
    } catch (error) {
      // A commit that is not here, or does not build, is no evidence either way.
      if (error instanceof RigError) return;
      throw error;
    }
    const suspects = group.suspects?.filter(({ engine }) => engine === blame?.engine);
    if (blame) journal.setDiagnosis(group.leader.name, { blame, rules: group.rules ?? [], suspects });
  }
}

async function blameSince({ rig, choices }: Explainer, { commits = [], exhibit }: Group): Promise<Diagnosis["blame"]> {
  const earlier = [];
  for (const place of rig.engines.keys()) {
    const commit = commits.find(({ side }) => side === SIDES[place])?.good;
    const engine = commit === undefined ? undefined : openEngine(rig, await choices.at(place, commit));
    earlier.push(
      engine && commit
        ? { commit, answer: await engine.ask(new Request(exhibit.case)).finally(() => engine.close()) }
        : undefined,
    );
  }
  return blameByChange(rig, exhibit, earlier);
}
