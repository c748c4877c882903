/** Decides whether a failure is a known divergence. A case is excused only if every failure in it is known. */
import { stepText } from "../core/case.js";
import { type Failure, failingStep, isFault, type KnownDivergence, type Match, shownTexts } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { differingLines } from "../core/lines.js";
import { sameCause, sameOutcome, sameSymptom } from "../core/sameness.js";
import type { Pool } from "../engines/pool.js";
import type { Rig } from "../engines/rig.js";
import type { Bench } from "./bench.js";
import type { Outcome } from "./check.js";
import { compare } from "./compare.js";
import { checkOptionsFor, type Examined, examine, HANG_MS } from "./examine.js";
import { warm } from "./probe.js";
import { located } from "./reduce.js";

type InForce = readonly KnownDivergence[];

/** A failure as a run first saw it. */
export interface Sighting {
  failure: Failure;
  /** The reason, if patterns alone excuse the whole case. */
  known?: string;
}

export interface Judged extends Examined {
  /** The reason, if every failure of the case is known. */
  known?: string;
}

/** The game as a run compares it. An entry that gives only `lines` has those lines left out of every frame. */
export function withoutKnownLines(game: LoadedGame, known: InForce): LoadedGame {
  const patterns = linePatterns(known);
  if (patterns.length === 0) return game;
  const kept = (line: string): boolean => !patterns.some(({ pattern }) => pattern.test(line));
  return { ...game, normalize: (frame) => (game.normalize?.(frame) ?? frame).split("\n").filter(kept).join("\n") };
}

/** The outcome's failure, if it has one. It was checked without the known lines, and `rig` has the game with them. */
export function sightingOf(rig: Rig, known: InForce, outcome: Outcome): Sighting | undefined {
  const [failure] = outcome.failures;
  if (failure) {
    const reasons = outcome.failures.map((one) => (isFault(one) ? undefined : reasonByMatch(known, one)));
    return { failure, known: reasons.every(Boolean) ? reasons[0] : undefined };
  }
  const [excused] = known.length === 0 || outcome.discarded ? [] : compare(rig, outcome.case, outcome.answers);
  if (!excused) return undefined;
  const lines = linesOf(excused);
  const entry = linePatterns(known).find(({ pattern }) => lines.some((line) => pattern.test(line)));
  return { failure: excused, known: entry?.reason };
}

/** Examines a failure. If it is known, so is each other failure of its case, and the first that is not known is returned. */
export async function judge(bench: Bench, known: InForce, seen: Failure): Promise<Judged> {
  const one = async (failure: Failure, own: Bench): Promise<Judged> => {
    const examined = await examine(own, failure);
    const byWitness = known.find(({ causes }) => causes.some((cause) => sameCause(cause, examined.cause, "excuse")));
    // A crash names its command only once it is shrunk. Other failures are matched as the seed showed them.
    const byMatch = reasonByMatch(known, isFault(failure) ? examined.failure : failure);
    return { ...examined, known: byMatch ?? byWitness?.reason };
  };
  const first = await one(seen, bench);
  if (first.known === undefined) return first;

  const done = [seen];
  let { work } = first;
  for (const other of await otherFailures(bench.pool, seen)) {
    const judged = reasonByMatch(known, other)
      ? undefined
      : await one(await apartFrom(bench.pool, other, done), { ...bench, onSmaller: undefined });
    work += judged?.work ?? 0;
    if (judged && judged.known === undefined) return { ...judged, work };
    done.push(other);
  }
  return { ...first, work };
}

function linesOf(failure: Failure): string[] {
  return differingLines(...shownTexts(failure)).flat();
}

function linePatterns(known: InForce): { reason: string; pattern: RegExp }[] {
  return known.flatMap(({ reason, match }) =>
    match?.lines && !match.command ? [{ reason, pattern: RegExp(match.lines) }] : [],
  );
}

function reasonByMatch(known: InForce, failure: Failure): string | undefined {
  return known.find(({ match }) => match && matches(match, failure))?.reason;
}

function matches({ command, lines, crash }: Match, failure: Failure): boolean {
  const step = failingStep(failure);
  if (command !== undefined && (step === undefined || !RegExp(command).test(stepText(step)))) return false;
  // A pattern for wrong output says nothing of a crash, a leak or a broken oracle.
  if (crash === undefined)
    return failure.verdict === "diverge" && linesOf(failure).every((line) => RegExp(lines ?? "").test(line));
  const faults = failure.answers.filter((answer) => "fault" in answer);
  return faults.length > 0 && faults.every(({ message, stderr }) => RegExp(crash, "m").test(`${message}\n${stderr}`));
}

/** Returns the failure's case without the commands of these earlier failures, if it still shows its symptom without them. */
async function apartFrom(pool: Pool, failure: Failure, earlier: Failure[]): Promise<Failure> {
  const gone = earlier
    .filter((other) => other.case === failure.case && other.index !== failure.index)
    .map(({ index }) => index);
  const script = failure.case.script.filter(
    (_, i) => i < (failure.index ?? Number.POSITIVE_INFINITY) && !gone.includes(i + 1),
  );
  const { failures } = await warm(pool)({ ...failure.case, script, expect: undefined });
  return failures.find((found) => sameSymptom(failure, found) && found.index === script.length) ?? failure;
}

/** A crash or a hang leaves no frames at all, so the commands before it are compared in a case of their own. */
async function otherFailures(pool: Pool, seen: Failure): Promise<Failure[]> {
  let rest = seen.case;
  if (isFault(seen)) {
    const options = checkOptionsFor(pool.rig, seen, HANG_MS.long);
    const { index } = await located(seen, async (tried) => (await warm(pool)(tried, options)).failures);
    if (!index) return [];
    const { script, expect: kept } = seen.case;
    const expect = kept && "frames" in kept ? { frames: kept.frames.slice(0, index) } : undefined;
    rest = { ...seen.case, script: script.slice(0, index - 1), expect };
  }
  const relations = seen.verdict === "broken relation" ? pool.rig.game.relations : [];
  // A flaky or leaked difference shows only in the answers that were seen.
  const all = [
    seen,
    ...compare(pool.rig, seen.case, seen.answers),
    ...(await warm(pool)(rest, { relations })).failures,
  ];
  return all.filter((failure, i) => i > 0 && !all.slice(0, i).some((earlier) => sameOutcome(earlier, failure)));
}
