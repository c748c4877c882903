/** Cases that are known to have failed. A night tries them again, so that no re-run, broken night or part of a fix loses a bug. */

import { hash } from "node:crypto";
import { nameOf } from "../core/case.js";
import type { Failure } from "../core/failure.js";
import type { Night } from "../core/result.js";
import { sameCause } from "../core/sameness.js";
import { withOthers } from "../findings/behind.js";
import { isRelated } from "../findings/check.js";
import { groupKey } from "../findings/group.js";
import type { Judged } from "../findings/known.js";
import { textOf } from "../findings/size.js";
import type { Baseline, Carried } from "./baseline.js";
import { callOf, type Run } from "./context.js";
import { doubtOf, framesOf } from "./doubt.js";
import { type Failed, isNewlyRefused } from "./failed.js";
import { recordExamined } from "./intake.js";
import type { Journal } from "./journal.js";
import type { Listed } from "./record.js";
import { failedBefore, failingAmong, type Lead, MOST_TRIED } from "./retry.js";

/** Of the cases of one lead that still fail, this many are examined, unless the run's green depends on the rest. */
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
function leadsBehind({ known, cases }: Lead): Lead[] {
  const sorts = new Map<string, Failure[]>();
  for (const other of [...cases()].flatMap(({ others = [] }) => others)) {
    const key = `${other.verdict} ${other.symptom}`;
    if (!sorts.get(key)?.push(other)) sorts.set(key, [other]);
  }
  return [...sorts.values()].map((failures) => ({ known, cases: () => failures }));
}

/**
 * A lead that still fails is a finding of this run, unless one of its own or of the baseline stands for the same bug.
 * A run is green only once it has judged every case of the baseline and of the open leads. Older nights are sampled.
 */
export async function followLeads(
  run: Run,
  { leads = [], baseline }: Earlier,
  carried: readonly Carried[],
): Promise<void> {
  const follower = new Follower(run, carried);
  const recent = [
    ...(baseline && !baseline.record.trouble ? baseline.leads : []),
    ...leads.filter(({ isOpen }) => isOpen),
  ];
  const older = leads.filter(({ isOpen }) => !isOpen);
  for (const lead of recent) await follower.follow({ ...lead, isOpen: true });
  for (const lead of recent.flatMap(leadsBehind)) await follower.follow({ ...lead, isOpen: true });
  for (const lead of older) await follower.follow(lead);
  for (const lead of follower.isRed ? [] : older.flatMap(leadsBehind)) await follower.follow(lead);
}

/** A case is tried once for each way in which it was answered, since one night may have stored the very error that is new to another. */
function keyOf({ case: one, answers = [] }: Failed): string {
  return textOf(one) + answers.flatMap(framesOf).join();
}

interface Retried {
  seen: Failure;
  judged: Judged;
}

class Follower {
  readonly #tried = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly carried: readonly Carried[],
  ) {}

  get isRed(): boolean {
    return this.run.journal.record.isRed || this.carried.some(({ judged }) => judged.known === undefined);
  }

  async follow(lead: Lead): Promise<void> {
    const { run } = this;
    // Each case of a known hang would cost a whole timeout.
    const needsAll = (): boolean =>
      Boolean(lead.isOpen) && !this.isRed && !(lead.cause?.verdict === "hang" && this.#stands(lead));
    if (!needsAll() && this.#reasonsFor(lead).some((known) => known === undefined || known === lead.known)) return;
    let left = MOST_EXAMINED;
    for await (const { seen, judged } of this.#stillFailing(lead)) {
      const name = `earlier-${hash("sha1", textOf(seen.case)).slice(0, 8)}`;
      if (!this.#reasonsFor(judged).includes(judged.known)) recordExamined(run, { name, seed: null, seen, judged });
      if ((--left <= 0 || this.#reasonsFor(lead).includes(judged.known)) && !needsAll()) return;
    }
  }

  /** For each finding of this run that stands for the same bug: why it is known, or nothing if it is not. */
  #reasonsFor({ cause, settled = true }: Partial<Lead>): (string | undefined)[] {
    if (!cause) return [];
    const found: Pick<Listed, "cause" | "known" | "firstSeen">[] = [
      ...[...this.run.journal.record.findings.values()].filter((one) => one.settled),
      ...this.carried.map(({ judged }) => ({ ...judged, firstSeen: judged.failure.symptom })),
    ];
    return found
      .filter((one) => (settled ? sameCause(cause, one.cause, "baseline") : one.firstSeen === cause.symptom))
      .map(({ known }) => known);
  }

  #stands(lead: Lead): boolean {
    return this.#reasonsFor(lead).length > 0;
  }

  /** A witness or a crash entry judges a case only once it is shrunk, which is too slow to repeat for answers that it has excused. */
  #wasExcusedByShrinking({ known }: Lead): boolean {
    const { witnesses, patterns } = this.run.excuses;
    return [...witnesses, ...patterns.filter(({ match }) => match?.crash)].some(({ reason }) => reason === known);
  }

  /** The smallest case goes through every check, in new processes. The others do only if they fail in warm ones. */
  async *#stillFailing(lead: Lead): AsyncGenerator<Retried> {
    const cases = [...lead.cases()];
    const [first, ...others] = cases;
    if (first && this.#isNew(keyOf(first))) yield* await this.#replay(lead, first);
    const how = { withRelations: true, skipsUnchanged: this.#wasExcusedByShrinking(lead) };
    const untried = others.filter((one) => this.#isNew(keyOf(one)));
    const mayBeKnown = [lead.known, ...this.#reasonsFor(lead)].some((known) => known !== undefined);
    for await (const { was, seen } of failingAmong(this.run, untried, how)) {
      // New processes cost ten times as much, and a seed that is excused gets none either.
      const warm = seen && mayBeKnown ? await this.#examine(seen) : undefined;
      yield* warm?.judged.known === undefined ? await this.#replay(lead, was) : [warm];
    }
    if (lead.known !== undefined || this.#stands(lead)) return;

    // The engines also agree on a related case once the bug is copied into both. Only its seed's relation shows that.
    const seeds = cases.flatMap(({ case: one }): Failed[] =>
      isRelated(one) && one.origin?.seed !== undefined && this.#isNew(nameOf(one.origin))
        ? [{ case: one, verdict: "broken relation", bySeed: true }]
        : [],
    );
    for await (const { was } of failingAmong(this.run, seeds)) yield* await this.#replay(lead, was);
  }

  #isNew(text: string): boolean {
    const key = hash("sha1", text);
    return !this.#tried.has(key) && Boolean(this.#tried.add(key));
  }

  async #examine(seen: Failure): Promise<Retried> {
    return { seen, judged: await this.run.jobs.ask("examine", { seen }, callOf(this.run)) };
  }

  async #replay({ isOpen }: Lead, was: Failed): Promise<Retried[]> {
    const { run } = this;
    const planned = failedBefore(run, "earlier", was);
    const { failures, passes, answers, discarded } = await run.jobs.ask("replay", planned, callOf(run));
    const [first] = failures;
    const isRefused = isNewlyRefused(was, first);
    const retried = first && !isRefused ? await this.#examine(withOthers(first, failures)) : undefined;
    // A known difference elsewhere in the case must not hide the error.
    const isAccepted = passes || isRefused || retried?.judged.known !== undefined;
    const isTold = run.journal.record.progress.trouble !== undefined;
    const doubt = isOpen && isAccepted && !discarded && !isTold && doubtOf(run, answers, was, first);
    if (doubt)
      run.journal.write({
        type: "noted",
        facts: { trouble: `it is unproved whether a bug of an earlier run is fixed, as ${doubt}` },
      });
    return retried ? [retried] : [];
  }
}
