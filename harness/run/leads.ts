/** Cases that are known to have failed. A night tries them again, so that no re-run, broken night or part of a fix loses a bug. */

import { hash } from "node:crypto";
import type { AnyCase } from "../core/case.js";
import type { Failure } from "../core/failure.js";
import type { Night } from "../core/result.js";
import { sameCause } from "../core/sameness.js";
import { withOthers } from "../findings/behind.js";
import { groupKey } from "../findings/group.js";
import { textOf } from "../findings/size.js";
import type { Baseline, Carried } from "./baseline.js";
import { callOf, type Run } from "./context.js";
import { newErrorIn } from "./doubt.js";
import { recordExamined } from "./intake.js";
import type { Journal } from "./journal.js";
import type { Listed } from "./record.js";
import { type Failed, failedBefore, failingAmong, type Lead, MOST_TRIED } from "./retry.js";

/** Of the cases of one lead that still fail, this many are examined. A run is green only once all those of an open bug have been. */
const MOST_EXAMINED = 5;

/** What a run takes from the runs before it. */
export interface Earlier {
  baseline?: Baseline;
  leads?: Lead[];
  night?: Night;
}

/** The run's findings, by sort. */
export function leadsOf(journal: Journal): Lead[] {
  const sorts = new Map<string, Listed[]>();
  for (const finding of journal.record.findings.values()) {
    const key = `${finding.settled} ${groupKey(finding)}`;
    sorts.set(key, [...(sorts.get(key) ?? []).slice(0, MOST_TRIED - 1), finding]);
  }
  return [...sorts.values()].map((findings) => {
    const [{ name, cause, settled, known }] = findings;
    const smallest = journal.failure(name);
    function* cases(): Iterable<Failed> {
      yield smallest;
      for (const finding of findings) yield journal.firstSeen(finding.name) ?? smallest;
    }
    return { cause, settled, known, cases };
  });
}

/** A seed gives one finding. Its other cases that failed have no group, and must not be forgotten once that one is fixed. */
function leadsBehind({ known, isOpen, cases }: Lead): Lead[] {
  const sorts = new Map<string, Failure[]>();
  for (const other of [...cases()].flatMap(({ others = [] }) => others)) {
    const key = `${other.verdict} ${other.symptom}`;
    if (!sorts.get(key)?.push(other)) sorts.set(key, [other]);
  }
  return [...sorts.values()].map((failures) => ({ known, isOpen, cases: () => failures }));
}

/** A lead that still fails is a finding of this run, unless one of its own or of the baseline stands for the same bug. */
export async function followLeads(
  run: Run,
  { leads = [], baseline }: Earlier,
  carried: readonly Carried[],
): Promise<void> {
  const { jobs, journal } = run;
  const found = (): Pick<Listed, "cause" | "known" | "firstSeen">[] => [
    ...[...journal.record.findings.values()].filter(({ settled }) => settled),
    ...carried.map(({ judged }) => ({ ...judged, firstSeen: judged.failure.symptom })),
  ];
  const isFound = ({ cause, settled = true }: Partial<Lead>, known?: string): boolean =>
    cause !== undefined &&
    found().some(
      (one) =>
        one.known === known && (settled ? sameCause(cause, one.cause, "baseline") : one.firstSeen === cause.symptom),
    );
  const isRed = (): boolean => journal.record.isRed || carried.some(({ judged }) => judged.known === undefined);
  const tried = new Set<string>();
  const follow = async (lead: Lead): Promise<void> => {
    if (isFound(lead) || isFound(lead, lead.known)) return;
    let left = MOST_EXAMINED;
    for await (const seen of stillFailing(run, lead, tried)) {
      const judged = await jobs.ask("examine", { seen }, callOf(run));
      const name = `earlier-${hash("sha1", textOf(seen.case)).slice(0, 8)}`;
      if (!isFound(judged, judged.known)) recordExamined(run, { name, seed: null, seen, judged });
      if (isFound(lead, judged.known) || (--left <= 0 && (isRed() || lead.known !== undefined))) return;
    }
  };
  const ofBaseline = baseline && !baseline.record.trouble ? baseline.leads : [];
  for (const lead of [...leads, ...ofBaseline]) await follow(lead);
  // The baseline's own replay has raised the doubts about its groups, but has not seen their other cases.
  for (const lead of [...ofBaseline.map((one) => ({ ...one, isOpen: true })), ...leads])
    for (const behind of lead.isOpen || !isRed() ? leadsBehind(lead) : []) await follow(behind);
}

/** The smallest case goes through every check, in new processes. The others do only if they fail in warm ones. */
async function* stillFailing(run: Run, lead: Lead, tried: Set<string>): AsyncGenerator<Failure> {
  const isNew = (one: AnyCase): boolean => {
    const key = hash("sha1", textOf(one));
    return !tried.has(key) && Boolean(tried.add(key));
  };
  const [first, ...others] = lead.cases();
  const replay = async (was: Failed): Promise<Failure[]> => {
    const { failures, passes, answers, discarded } = await run.jobs.ask(
      "replay",
      failedBefore("earlier", was),
      callOf(run),
    );
    const doubt = lead.isOpen && passes && !discarded && newErrorIn(run, answers[0], was);
    if (doubt)
      run.journal.write({
        type: "noted",
        facts: { trouble: `it is unproved whether a bug of an earlier run is fixed, as ${doubt}` },
      });
    // The game's cases may have changed their shape since.
    return failures
      .slice(0, 1)
      .filter(({ verdict }) => verdict !== "invalid case" || verdict === was.verdict)
      .map((lead) => withOthers(lead, failures));
  };
  if (isNew(first.case)) yield* await replay(first);
  for await (const was of failingAmong(
    run,
    others.filter((one) => isNew(one.case)),
  ))
    yield* await replay(was);
}
