/** Reads an earlier run, and finds out what has become of each of its groups. */

import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { badInput, messageOf } from "../core/errors.js";
import { type Failure, restored, type StoredFailure } from "../core/failure.js";
import { type BaselineRecord, type Dated, dayOf, type Finding, type OldGroup, type Pin } from "../core/result.js";
import { causeKey, sameCause, sameSymptom } from "../core/sameness.js";
import { withCasesRevived } from "../core/written.js";
import { isSameCast, pastName } from "../engines/past.js";
import { readChecked } from "../files/json.js";
import { unpackFailure } from "../files/packed.js";
import { portable } from "../files/project.js";
import { withOthers } from "../findings/behind.js";
import { causeId } from "../findings/cause.js";
import { compare } from "../findings/compare.js";
import type { Judged } from "../findings/known.js";
import { commonSigns, withPlacesOf } from "../findings/signs.js";
import { withoutJoins } from "../findings/variants.js";
import { callOf, type Run } from "./context.js";
import { doubtOf, unmendedIn } from "./doubt.js";
import { isNewlyRefused } from "./failed.js";
import { recordExamined } from "./intake.js";
import { packedFirstSeen } from "./journal.js";
import { failedBefore, failingAmong, keptOutputOf, type Lead, MOST_TRIED } from "./retry.js";
import { DISCARDED } from "./standing.js";

/** The trend shows this many earlier runs. */
const MOST_RUNS = 30;
/** This many of a group's original cases go through every check, and as many of the others if they fail in warm processes. */
const ORIGINALS = 4;

export const BASELINE = "the baseline";

/** An earlier run, to hold this run's groups against. */
export interface Baseline {
  record: BaselineRecord;
  /** One for each of its groups, with the leader's failure and then its findings as they were first seen. Then the unexamined findings, by symptom. */
  leads: Lead<Failure>[];
  /** The finding of this name, as that run first saw it. */
  firstSeen(name: string): Failure | undefined;
}

/** A case of the baseline that still fails. */
export interface Carried {
  name: string;
  judged: Judged;
  dated: Dated;
}

export async function readBaseline(folder: string, game: string): Promise<Baseline> {
  const stored = await readChecked(join(folder, "result.json"), (schemas) => schemas.resultFile);
  const { plan, findings, compared, history = [] } = stored;
  const groups = withoutJoins(stored.groups);
  const date = dayOf(stored) ?? "";
  const open = stored.groups.filter(({ known }) => known === undefined).length;
  // A night is a baseline only if it counted, but any run can be named as one.
  const last = { date, compared, groups: open, ...(stored.trouble && !stored.night && { unproved: true }) };
  const signs = new Map(findings.map((finding) => [finding.name, finding.signs]));
  const old = groups.map(({ title, cause, members, blame: then, id = causeId(cause), since = date || undefined }) => {
    const blame = then && { ...then, evidence: then.evidence.replace(BASELINE, "the run before the group was new") };
    return { id, title, cause, since, blame, signs: commonSigns(members.map((name) => signs.get(name))) };
  });
  // They are read now, since this run may write to the same folder.
  const packed = new Map(findings.map(({ name }) => [name, packedFirstSeen(folder, name)]));
  const firstSeen = (name: string): Failure | undefined => {
    const bytes = packed.get(name);
    try {
      return bytes && unpackFailure(bytes);
    } catch (error) {
      throw badInput(`${join(folder, name)}: the finding's first answers cannot be read: ${messageOf(error)}`);
    }
  };
  const failuresOf = ({ cause: { verdict, symptom }, exhibit, members }: (typeof groups)[number]): Failure[] => {
    // Earlier releases did not mark a flaky case in the case itself.
    if (verdict === "flaky") exhibit.case.origin = { ...exhibit.case.origin, flaky: true };
    const originals = members.slice(0, MOST_TRIED).flatMap((name) => firstSeen(name) ?? []);
    return [restored(withCasesRevived({ ...exhibit, verdict, symptom, message: "" }) as StoredFailure), ...originals];
  };
  const unexamined = new Map<string, typeof findings>();
  for (const finding of findings.filter(({ settled }) => !settled))
    if (!unexamined.get(causeKey(finding.cause))?.push(finding)) unexamined.set(causeKey(finding.cause), [finding]);
  const leads = [
    ...groups.map((group) => ({ cause: group.cause, known: group.known, cases: () => failuresOf(group) })),
    ...[...unexamined.values()].map((alike) => ({
      cause: alike[0].cause,
      settled: false,
      isOpen: true,
      cases: () => alike.slice(0, MOST_TRIED).flatMap(({ name }) => firstSeen(name) ?? []),
    })),
  ];
  const trouble = plan.game === game ? undefined : `it is a run of ${plan.game}, not of ${game}`;
  const record = { groups: old, engines: plan.engines, history: [...history, last].slice(-MOST_RUNS), trouble };
  return { record: { ...record, folder: portable(folder) }, leads, firstSeen };
}

/** Replays the baseline's cases, notes what each group's do now, and returns those that still fail. */
export async function replayBaseline(run: Run, { record, leads }: Baseline): Promise<Carried[]> {
  if (record.trouble) return [];
  const past = pastName(run, record.engines, BASELINE);
  const replayed = await Promise.all(
    record.groups.map((group, i) => recheck(run, past, group, [...leads[i].cases()], record.engines)),
  );
  const groups = replayed.map(({ group }) => group);
  run.journal.write({ type: "noted", facts: { baseline: { ...record, groups } } });
  return replayed.flatMap(({ carried }) => carried ?? []);
}

type Rechecked = { group: OldGroup; carried?: Carried };

async function recheck(run: Run, past: string, group: OldGroup, stored: Failure[], engines: Pin): Promise<Rechecked> {
  const { rig, jobs } = run;
  const name = `baseline-${group.id}`;
  let [doubt, meant] = [undefined as string | undefined, undefined as Rechecked | undefined];
  let unmended: string | undefined;
  for await (const was of worthReplaying(run, stored)) {
    const isLeader = was === stored[0];
    const { failures, passes, answers, discarded } = await jobs.ask(
      "replay",
      failedBefore(run, name, was),
      callOf(run),
    );
    // A discard is told only once, so it must not stand in for a new error.
    const isRefused = isNewlyRefused(was, failures[0]);
    if (passes || isRefused)
      doubt = discarded ? (doubt ?? DISCARDED) : (doubtOf(run, answers, was, failures[0]) ?? doubt);
    const isKeptAnew = was.verdict === "regressed" && !isDeepStrictEqual(keptOutputOf(run, was.case), was.case.expect);
    if (isLeader && (passes || isRefused))
      unmended = isKeptAnew ? "its regression case was changed or deleted" : unmendedIn(rig, answers, was, engines);
    // An earlier release may have worded the symptom otherwise, so it is also read again from the stored answers.
    const filed = [was, ...(was.answers.length === rig.engines.length ? compare(rig, was.case, was.answers) : [])];
    const same = failures.find((found) => filed.some(({ symptom }) => sameSymptom({ symptom }, found)));
    const seen = same ?? (isLeader && !isRefused ? failures[0] : undefined);
    if (!seen) continue;
    const judged = await jobs.ask("examine", { seen: withOthers(seen, failures) }, callOf(run));
    // A known difference on a related case says nothing of this group's bug.
    if (passes && judged.known !== undefined) continue;
    // An original case may hold another bug too. The leads find that one.
    if (!isLeader && !sameCause(group.cause, judged.cause, "group") && judged.cause.core) continue;
    const dated: Dated = isSameCast(rig, engines)
      ? await jobs.ask("ageOnRecord", { seen, recorded: was, past }, callOf(run))
      : { age: "unproved", past, doubt: "it had other engines, or another order of them" };
    const now = { cause: judged.cause, same: same !== undefined };
    const signs = isLeader ? withPlacesOf(seen, group.signs) : judged.signs;
    const rechecked = { group: { ...group, signs, now }, carried: { name, judged, dated } };
    // A rule is judged on the original cases, and may cover the shrunk one alone.
    if (!rig.game.known?.some(({ reason }) => reason === judged.known)) return rechecked;
    meant ??= rechecked;
  }
  return meant ?? { group: { ...group, now: doubt ? { doubt } : "fixed", unmended } };
}

async function* worthReplaying(run: Run, stored: Failure[]): AsyncGenerator<Failure> {
  yield* stored.slice(0, 1 + ORIGINALS);
  let left = ORIGINALS;
  for await (const { was } of failingAmong(run, stored.slice(1 + ORIGINALS))) {
    yield was;
    if (--left === 0) return;
  }
}

/** The standing of a finding that is like a group of the baseline. */
export function standingOf({ age }: Dated): Finding["atBaseline"] {
  return age === "changed" ? "new" : age;
}

/** A case that still fails is a finding of this run too, unless a seed has found the same bug. Otherwise it would be forgotten. */
export function carryOver(run: Run, carried: readonly Carried[]): void {
  for (const { name, judged, dated } of carried) {
    const isFound = [...run.journal.record.findings.values()].some(
      ({ settled, cause, known, atBaseline }) =>
        settled &&
        known === judged.known &&
        sameCause(judged.cause, cause, "baseline") &&
        (known !== undefined || (atBaseline === "old") === (dated.age === "old")),
    );
    if (isFound) continue;
    recordExamined(run, { name, seed: null, seen: judged.failure, judged });
    run.journal.write({ type: "aged", name, dated, atBaseline: standingOf(dated) });
  }
}
