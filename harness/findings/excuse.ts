import { stepText, textAt } from "../core/case.js";
import { answersOf, type Excuse, type Failure, failingStep, isFault, type Match } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { differingLines } from "../core/lines.js";
import { vouchesFor } from "./cause.js";
import { check } from "./check.js";
import { identical } from "./confirm.js";
import type { Examined, ExamineOptions, Examiner } from "./examine.js";

export interface Judged extends Examined {
  /** The reason, if every failure of the case is known. */
  known?: string;
}

function linesOf(failure: Failure): string[] {
  const answers = answersOf(failure);
  const [left, right] = (failure.shown ?? [0, 1]).map((place) => textAt(answers[place], failure.index));
  return differingLines(left, right).flat();
}

function matches({ command, lines, crash }: Match, failure: Failure): boolean {
  const step = failingStep(failure);
  if (command !== undefined && (step === undefined || !RegExp(command).test(stepText(step)))) return false;
  // A pattern for wrong output says nothing of a crash, a leak or a broken oracle.
  if (crash === undefined)
    return failure.verdict === "diverge" && linesOf(failure).every((line) => RegExp(lines ?? "").test(line));
  const faults = answersOf(failure).filter((answer) => "fault" in answer);
  return faults.length > 0 && faults.every(({ message, stderr }) => RegExp(crash, "m").test(`${message}\n${stderr}`));
}

export function reasonByMatch(excuses: readonly Excuse[], failure: Failure): string | undefined {
  return excuses.find(({ match }) => match && matches(match, failure))?.reason;
}

/** An entry that gives only `lines` excuses those lines, so all the others are still compared, in every frame. */
function linePatterns(excuses: readonly Excuse[]): { reason: string; pattern: RegExp }[] {
  return excuses.flatMap(({ reason, match }) =>
    match?.lines && !match.command ? [{ reason, pattern: RegExp(match.lines) }] : [],
  );
}

export function withoutExcusedLines(game: LoadedGame, excuses: readonly Excuse[]): LoadedGame {
  const patterns = linePatterns(excuses);
  if (patterns.length === 0) return game;
  const kept = (line: string): boolean => !patterns.some(({ pattern }) => pattern.test(line));
  return { ...game, normalize: (frame) => (game.normalize?.(frame) ?? frame).split("\n").filter(kept).join("\n") };
}

/** The entry that excuses a failure which is gone once the excused lines are left out. */
export function reasonByLines(excuses: readonly Excuse[], failure: Failure): string | undefined {
  const lines = linesOf(failure);
  return linePatterns(excuses).find(({ pattern }) => lines.some((line) => pattern.test(line)))?.reason;
}

/** Returns the failure's case without the commands of these earlier failures, if it still fails alike without them. */
async function apartFrom({ pool }: Examiner, failure: Failure, earlier: Failure[]): Promise<Failure> {
  const gone = earlier
    .filter((other) => other.case === failure.case && other.index !== failure.index)
    .map(({ index }) => index);
  const script = failure.case.script.filter(
    (_, i) => i < (failure.index ?? Number.POSITIVE_INFINITY) && !gone.includes(i + 1),
  );
  const { failures } = await pool.warm((lineup) => check(lineup, { ...failure.case, script, expect: undefined }));
  return failures.find(({ symptom, index }) => symptom === failure.symptom && index === script.length) ?? failure;
}

/** Examines a failure. If it is known, the same is done with each other failure of its case, and the first that is not known is returned. */
export async function judge(
  examiner: Examiner,
  excuses: readonly Excuse[],
  seen: Failure,
  options: ExamineOptions,
): Promise<Judged> {
  const one = async (failure: Failure, own: ExamineOptions): Promise<Judged> => {
    const examined = await examiner.examine(failure, own);
    const byWitness = excuses.find(({ causes }) => causes.some((cause) => vouchesFor(cause, examined.cause)))?.reason;
    // A crash names its command only once it is shrunk. Other failures are matched as the seed showed them.
    return { ...examined, known: reasonByMatch(excuses, isFault(failure) ? examined.failure : failure) ?? byWitness };
  };
  const first = await one(seen, options);
  if (first.known === undefined) return first;

  const done = [seen];
  let { work } = first;
  for (const other of await otherFailures(examiner, seen)) {
    const judged = reasonByMatch(excuses, other)
      ? undefined
      : await one(await apartFrom(examiner, other, done), { earlier: options.earlier });
    work += judged?.work ?? 0;
    if (judged && judged.known === undefined) return { ...judged, work };
    done.push(other);
  }
  return { ...first, work };
}

/** A crash takes the frames of its whole case with it, so the commands before it are compared apart. */
export async function otherFailures(examiner: Examiner, seen: Failure): Promise<Failure[]> {
  const { pool } = examiner;
  const relations = seen.verdict === "broken relation" ? pool.rig.game.relations : [];
  const rest = isFault(seen) ? await examiner.beforeFault(seen) : seen.case;
  const checked = rest && (await pool.warm((lineup) => check(lineup, rest, { relations })));
  return checked?.failures.filter((failure) => !identical(seen, failure)) ?? [];
}
