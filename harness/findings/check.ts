import type { Answer, AnyCase, Reply, Trace } from "../core/case.js";
import { RigError } from "../core/errors.js";
import type { Failure } from "../core/failure.js";
import type { Breach, LoadedGame, Relation } from "../core/game.js";
import { hookError, inHook } from "../core/hooks.js";
import { firstDifference } from "../core/lines.js";
import { carried } from "../core/make.js";
import { UNSENDABLE } from "../core/program.js";
import { transcriptOf } from "../core/transcript.js";
import type { Lineup } from "../engines/lineup.js";
import type { Rig } from "../engines/rig.js";
import { ahead, Stopped } from "../engines/stopping.js";
import { compare } from "./compare.js";

/** What came of running one case on the engines. */
export interface Outcome {
  case: AnyCase;
  answers: Answer[];
  /** Empty if the engines agree. The first is the case's verdict, and the others matter when that one is known. */
  failures: Failure[];
  /** The game put it out of its scope. */
  discarded?: boolean;
  relationsChecked?: boolean;
  work: number;
  /** Cases with equal inputs share it. */
  caseHash: number;
}

export interface CheckOptions {
  relations?: readonly Relation<unknown>[];
  timeoutMs?: number;
  onRelated?(related: AnyCase): void;
}

/** Puts one case through the comparison, then the invariants, then the given relations. */
export async function check(rig: Rig, lineup: Lineup, checked: AnyCase, options?: CheckOptions): Promise<Outcome> {
  const [{ game }, { relations = [], timeoutMs } = {}] = [rig, options];
  const { answers, work, caseHash } = await lineup.ask(checked, timeoutMs);
  const outcome = (failures: Failure[]): Outcome => ({ case: checked, answers, work, caseHash, failures });
  const replied = answers.every((answer) => !("fault" in answer));
  const isOutOfScope = (): unknown => game.discard?.(checked, (answers as Reply[]).map(copyOf));
  const isUnsendable = answers.some((answer) => "error" in answer && answer.error === UNSENDABLE);
  if (isUnsendable || (game.discard && replied && inHook("discard", checked.origin, isOutOfScope)))
    return { ...outcome([]), discarded: true };
  const failures = compare(rig, checked, answers);
  const [first] = answers;
  const [differs, differsAt] = [failures.length > 0, failures[0]?.index];
  if (!("frames" in first) || (differs && (differsAt === undefined || checked.via !== undefined)))
    return outcome(failures);

  for (const { name, ...breach } of breachesIn(game, checked, answers, differsAt))
    failures.push({ case: checked, verdict: "broken invariant", symptom: name, ...breach, answers });
  if (checked.via !== undefined || differs || relations.length === 0) return outcome(failures);
  for (const relation of relations) {
    const broken = await checkRelation(game, relation, { case: checked, frames: first.frames }, async (related) => {
      options?.onRelated?.(related);
      const asked = await lineup.ask(related, timeoutMs);
      // It is marked invalid because the relation, not the comparison, judges a refusal by every engine.
      const own = { ...related, invalid: true, origin: { ...checked.origin, source: `the relation ${relation.name}` } };
      failures.push(...compare(rig, own, asked.answers));
      return asked.answers[0];
    });
    if (broken)
      failures.push({ case: checked, verdict: "broken relation", symptom: relation.name, ...broken, answers });
  }
  return { ...outcome(failures), relationsChecked: true };
}

/** A hook may sort or shorten the list that it gets. Frames that are not printed yet stay so until it reads them. */
function copyOf(reply: Reply): Reply {
  if (!("frames" in reply)) return { ...reply };
  if (!transcriptOf(reply)) return { ...reply, frames: [...reply.frames] };
  let own: string[] | undefined;
  return {
    get frames(): string[] {
      own ??= [...reply.frames];
      return own;
    },
  };
}

/**
 * A difference may be a known one, so the invariants still get the steps before it. Each engine's frames are checked,
 * since they may differ in what is not compared. From the differing step on, breaches count only if every engine has one.
 */
function breachesIn(game: LoadedGame, checked: AnyCase, answers: Answer[], differsAt?: number): Named[] {
  if (!game.invariants?.length) return [];
  const played = [...new Set(answers)].flatMap((answer) => ("frames" in answer ? [answer.frames] : []));
  const upTo = (frames: string[], length: number): Named[] => {
    const start = differsAt !== undefined ? { ...checked, script: checked.script.slice(0, length - 1) } : checked;
    return brokenInvariants(game, { case: start, frames: frames.slice(0, length) });
  };
  const length = differsAt ?? checked.script.length + 1;
  const distinct = played.filter((frames, i) => i === 0 || firstDifference(frames, played[0]) < length);
  const found = length > 0 ? distinct.flatMap((frames) => upTo(frames, length)) : [];
  try {
    const goOn = differsAt !== undefined && answers.every((answer) => "frames" in answer);
    for (const end of goOn ? new Set([length + 1, checked.script.length + 1]) : []) {
      const own = upTo(played[0], end);
      if (own.length > 0 && played.slice(1).every((frames) => upTo(frames, end).length > 0)) found.push(...own);
    }
  } catch (error) {
    // A wrong frame may be one that an invariant cannot read.
    if (!(error instanceof RigError)) throw error;
  }
  return found.filter(({ name }, i) => found.findIndex((other) => other.name === name) === i);
}

type Shown = Pick<Failure, "message" | "lines" | "related"> & { index: number };
type Named = Shown & { name: string };

/** `lines` and `pairs` only serve the reports, so a malformed one is left out and the finding stands. */
function shownBy(breach: Breach | undefined, related?: Failure["related"]): Shown | undefined {
  if (!breach) return undefined;
  if (typeof breach !== "object")
    throw new TypeError('"check" must return { index, message } for a breach and nothing otherwise, not true or false');
  const { index, message, lines, pairs } = breach;
  const isPair = (pair: unknown): boolean => Array.isArray(pair) && pair.length === 2 && pair.every(Number.isInteger);
  return {
    index,
    message,
    ...(Array.isArray(lines) && { lines: lines.filter((line) => typeof line === "string") }),
    ...(related && { related: Array.isArray(pairs) ? { ...related, pairs: pairs.filter(isPair) } : related }),
  };
}

export function brokenInvariants(game: LoadedGame, trace: Trace<unknown>): Named[] {
  return (game.invariants ?? []).flatMap((invariant) => {
    const own = { ...trace, frames: [...trace.frames] };
    const breach = inHook(`invariant "${invariant.name}"`, trace.case.origin, () => shownBy(invariant.check(own)));
    return breach ? [{ name: invariant.name, ...breach }] : [];
  });
}

/** `ask` runs a related case. A crash or a hang there is no breach: it is the caller's to report. */
export function checkRelation(
  game: LoadedGame,
  relation: Relation<unknown>,
  trace: Trace<unknown>,
  ask: (related: AnyCase) => Promise<Answer>,
): Promise<Shown | undefined> {
  return new Promise((resolve, reject) => {
    let related: Failure["related"];
    // A related case with no frames ends the check here, even if the relation catches the error.
    const wrong = (why: string): Error =>
      hookError(`relation "${relation.name}"`, undefined, `made what no engine can be given: ${why}`);
    const answerTo = async (made: AnyCase): Promise<Failure["related"]> => {
      const other = carried(game, made, wrong);
      return { case: other, answer: await ask(other) };
    };
    const rerun = async (made: AnyCase): Promise<string[]> => {
      related = (await answerTo(made).catch(reject)) ?? undefined;
      const answer = related?.answer;
      if (answer && "frames" in answer) return [...answer.frames];
      const refusal = answer && "error" in answer && `the related case is refused: ${answer.detail ?? answer.error}`;
      resolve(refusal ? { index: trace.frames.length - 1, message: refusal, related } : undefined);
      throw new Stopped("the related case has no frames");
    };
    const reruns: Promise<string[]>[] = [];
    inHook(`relation "${relation.name}"`, trace.case.origin, async () => {
      const breach = await relation.check({ ...trace, frames: [...trace.frames] }, (other) => {
        const frames = ahead(rerun(other));
        reruns.push(frames);
        return frames;
      });
      const shown = shownBy(breach, related);
      // The engines may differ on a related case that the relation did not wait for.
      await Promise.all(reruns);
      return shown;
    }).then(resolve, reject);
  });
}
