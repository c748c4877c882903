/**
 * The age of a failure: what its case gives on the engines' past. It proves that a finding is no regression, and says
 * nothing of which bug it is.
 */
import type { Answer, AnyCase } from "../core/case.js";
import { crashText, MISSING, ranOutOfMemory } from "../core/crash.js";
import { type Failure, isFault } from "../core/failure.js";
import { START_THREW } from "../core/function-engine.js";
import type { LoadedGame } from "../core/game.js";
import type { Dated } from "../core/result.js";
import { sameSymptom } from "../core/sameness.js";
import { tolerated } from "../core/tolerance.js";
import { listed } from "../core/words.js";
import type { Past } from "../engines/past.js";
import type { Pool } from "../engines/pool.js";
import { NOT_THE_COMMITS } from "../engines/python-guard.js";
import { namesOf, type Rig } from "../engines/rig.js";
import type { CheckOptions } from "./check.js";
import { relationsOf } from "./confirm.js";
import { normalized } from "./differences.js";
import { checkOptionsFor, HANG_MS, isStray } from "./examine.js";
import { fresh, warm } from "./probe.js";
import { located } from "./reduce.js";

/** The past must give the same answers this many times, or it gave them by chance. */
const REPEATS = 3;
const FLAKY = "the case is flaky";

export function hasMoved(dated?: Partial<Dated>): boolean {
  return dated?.age === "new" || dated?.age === "changed";
}

export async function ageOf(pool: Pool, past: Past, seen: Failure, repeats = REPEATS): Promise<Dated> {
  const unproved = (doubt: string): Dated => ({ age: "unproved", past: past.name, doubt });
  if ("trouble" in past) return unproved(past.trouble);
  if (seen.case.origin?.flaky) return unproved(FLAKY);
  // With --build, today's engine and its past may both be stopped for this, which says nothing of their code.
  if (seen.answers.some((answer) => "fault" in answer && answer.stderr.includes(NOT_THE_COMMITS)))
    return unproved(NOT_THE_COMMITS);
  const { rig } = pool;
  const earlier = pool.of(past.engines);
  const probe = seen.case.before || isStray(seen) ? fresh(earlier) : warm(earlier);
  const runThen = async (): Promise<{ moved: number[]; failed: boolean; at?: number; lacks: boolean }> => {
    const { answers, failures } = await probe(seen.case, { relations: relationsOf(rig.game, seen) });
    // A stray line or a related case's answer shows only in the failure.
    const again = failures.find((failure) => sameSymptom(seen, failure));
    const moved = movedPlaces(rig.game, again ?? { answers }, seen);
    const lacks =
      failures.length > 0 && moved.some((place) => saysMissing(answers[place]) && !saysMissing(seen.answers[place]));
    // What is not compared, or is within the tolerance, may still have brought the failure.
    const wasAbsent = !again && (failures.length === 0 || seen.verdict.startsWith("broken"));
    const isOther = (place: number): boolean => framesText(answers[place]) !== framesText(seen.answers[place]);
    const unseen = wasAbsent ? [...answers.keys()].filter(isOther) : [];
    return {
      moved: [moved, unseen, wasAbsent ? (seen.breakers ?? [0]) : []].find(({ length }) => length > 0) ?? [],
      lacks,
      failed: failures.length > 0,
      at: firstMoved(rig.game, answers, seen.answers),
    };
  };
  const first = await runThen();
  for (let left = isFault(seen) ? 0 : repeats - 1; left > 0; left--)
    if (JSON.stringify(await runThen()) !== JSON.stringify(first)) return unproved(FLAKY);
  if (first.lacks) return unproved("its build there lacks a file; if git does not hold that file, give --build");
  const isOwnPast = (place: number): boolean =>
    past.engines[place].command === rig.engines[place].command && past.engines[place].cwd === rig.engines[place].cwd;
  const looksOld = first.moved.length === 0 && !rig.engines.every((_, i) => isOwnPast(i));
  const moved = looksOld && !isWhole(seen) ? await movedUnseen(pool, earlier, seen) : first.moved;
  const unsteady = moved.filter(isOwnPast).map((place) => namesOf(rig)[place]);
  if (unsteady.length > 0) return unproved(`${listed(unsteady)} does not always give the same answer`);
  return datedBy(rig, past.name, moved, first.failed, first.at);
}

/** The age of a failure against what an earlier run stored for the same case. */
export function ageOnRecord(rig: Rig, name: string, recorded: Failure, seen: Failure): Dated {
  if (seen.case.origin?.flaky) return { age: "unproved", past: name, doubt: FLAKY };
  return datedBy(
    rig,
    name,
    movedPlaces(rig.game, recorded, seen),
    true,
    firstMoved(rig.game, recorded.answers, seen.answers),
  );
}

function framesText(answer: Answer): string {
  return "frames" in answer ? JSON.stringify(answer.frames) : "";
}

function saysMissing(answer: Answer): boolean {
  return MISSING.test(JSON.stringify(answer));
}

function datedBy(rig: Rig, past: string, moved: number[], failedThen: boolean, movedAt?: number): Dated {
  if (moved.length === 0) return { age: "old", past };
  return { age: failedThen ? "changed" : "new", past, moved: moved.map((place) => namesOf(rig)[place]), movedAt };
}

/** Whether the failure holds every answer that led to it. A crash or a hang leaves no frames, and a relation keeps its last case. */
export function isWhole(seen: Failure): boolean {
  return isFault(seen) ? isStray(seen) : !seen.related;
}

/** Holds the answers that the failure lacks against the past's: those up to the step of a fault, or of each related case. */
async function movedUnseen(pool: Pool, earlier: Pool, seen: Failure): Promise<number[]> {
  const options = checkOptionsFor(pool.rig, seen, HANG_MS.long);
  const moved = new Set<number>();
  for (const tried of await (isFault(seen) ? startsOf(pool, seen, options) : relatedCasesOf(pool, seen))) {
    const [then, now] = await Promise.all(
      [earlier, pool].map((own) => warm(own)(tried, { ...options, relations: [] })),
    );
    for (const place of movedPlaces(pool.rig.game, then, now)) moved.add(place);
  }
  return [...moved].sort();
}

async function startsOf(pool: Pool, seen: Failure, options: CheckOptions): Promise<AnyCase[]> {
  const { index = 0 } = await located(seen, async (tried) => (await warm(pool)(tried, options)).failures);
  const lengths = index > 0 ? [index - 1, index] : [];
  return lengths.map((length) => ({ ...seen.case, script: seen.case.script.slice(0, length), expect: undefined }));
}

async function relatedCasesOf(pool: Pool, seen: Failure): Promise<AnyCase[]> {
  const cases: AnyCase[] = [];
  await warm(pool)(seen.case, { relations: relationsOf(pool.rig.game, seen), onRelated: (one) => cases.push(one) });
  return cases;
}

type Given = Pick<Failure, "answers" | "related" | "breakers">;

/** An engine has also moved if it has begun to break an oracle, or answers a related case otherwise. */
function movedPlaces(game: LoadedGame, then: Given, now: Given): number[] {
  const isAlike = (place: number): boolean => sameAnswer(game, then.answers[place], now.answers[place]);
  const breaks = ({ breakers }: Given, place: number): boolean => breakers?.includes(place) ?? true;
  const hasBegun = (place: number): boolean => breaks(now, place) && !breaks(then, place);
  const related = !then.related || !now.related || sameAnswer(game, then.related.answer, now.related.answer);
  const [answering] = now.breakers ?? [0];
  return [...now.answers.keys()].filter(
    (place) => !isAlike(place) || hasBegun(place) || (place === answering && !related),
  );
}

function sameAnswer(game: LoadedGame, then: Answer, now: Answer): boolean {
  if (!("frames" in then && "frames" in now)) return gistOf(then) === gistOf(now);
  return then.frames.length === now.frames.length && firstMoved(game, [then], [now]) === undefined;
}

/** The first frame at which an engine that gave frames both times gave another. */
function firstMoved(game: LoadedGame, then: readonly Answer[], now: readonly Answer[]): number | undefined {
  const normal = (frame: string): string => normalized(game, frame);
  const areClose = (...pair: string[]): boolean => new Set(tolerated(game, pair).texts).size === 1;
  // A failure's frames may be normalized already, and a second time may change them again.
  const isAlike = (first: string, second = ""): boolean =>
    first === second || [first, normal(first)].some((one) => areClose(one, second) || areClose(one, normal(second)));
  const firsts = then.flatMap((answer, place) => {
    const other = now[place];
    if (!("frames" in answer && "frames" in other)) return [];
    const index = answer.frames.findIndex((frame, i) => !isAlike(frame, other.frames[i]));
    return index < 0 ? [] : [index];
  });
  return firsts.length > 0 ? Math.min(...firsts) : undefined;
}

/** A refusal or a fault, without what differs from build to build. */
function gistOf(answer: Answer): string {
  if ("frames" in answer) return "frames";
  // Any other detail is free text, which is never compared.
  if ("error" in answer) return `refused: ${answer.error}: ${answer.error === START_THREW ? answer.detail : ""}`;
  if (answer.fault === "hang" || ranOutOfMemory(answer)) return "runaway";
  return `${answer.message.split(": ")[0]}: ${crashText(answer)}`;
}
