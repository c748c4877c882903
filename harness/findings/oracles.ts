/** A game's invariants and relations, which need no second engine. */
import type { Answer, AnyCase, Trace } from "../core/case.js";
import { copyOfCase, copyOfTrace } from "../core/copies.js";
import { RigError } from "../core/errors.js";
import type { Failure } from "../core/failure.js";
import type { Breach, LoadedGame, Relation } from "../core/game.js";
import { hookError, inHook } from "../core/hooks.js";
import { firstDifference } from "../core/lines.js";
import { carried } from "../core/make.js";
import { nextTurn } from "../core/timers.js";
import { ahead, Stopped } from "../engines/stopping.js";

/**
 * A difference may be a known one, so the invariants still get the steps before it. Each engine's frames are checked,
 * since they may differ in what is not compared. From the differing step on, breaches count only if every engine has one.
 */
export function breachesIn(game: LoadedGame, checked: AnyCase, answers: Answer[], differsAt?: number): Named[] {
  if (!game.invariants?.length) return [];
  const played = [...new Set(answers)].flatMap((answer) => ("frames" in answer ? [answer.frames] : []));
  const upTo = (frames: string[], length: number): Trace<unknown> => ({
    case: differsAt !== undefined ? { ...checked, script: checked.script.slice(0, length - 1) } : checked,
    frames: frames.slice(0, length),
  });
  const length = differsAt ?? checked.script.length + 1;
  const distinct = played.filter((frames, i) => i === 0 || firstDifference(frames, played[0]) < length);
  const found = length > 0 ? distinct.flatMap((frames) => brokenInvariants(game, upTo(frames, length))) : [];
  const goesOn = differsAt !== undefined && answers.every((answer) => "frames" in answer);
  for (const end of goesOn ? new Set([length + 1, checked.script.length + 1]) : []) {
    found.push(
      ...brokenByAll(
        game,
        played.map((frames) => upTo(frames, end)),
      ),
    );
  }
  return found.filter(({ name }, i) => found.findIndex((other) => other.name === name) === i);
}

/** The first trace's breaches, if each has one. An invariant may be unable to read a wrong frame, but must read one engine's. */
function brokenByAll({ invariants = [] }: LoadedGame, traces: Trace<unknown>[]): Named[] {
  const unread = new Map<unknown, number>();
  const brokenIn = (trace: Trace<unknown>): Named[] =>
    invariants.flatMap((invariant) => {
      try {
        return brokenInvariants({ invariants: [invariant] }, trace);
      } catch (error) {
        unread.set(invariant, (unread.get(invariant) ?? 0) + 1);
        if (!(error instanceof RigError) || unread.get(invariant) === traces.length) throw error;
        return [];
      }
    });
  const each = traces.map(brokenIn);
  return each.every(({ length }) => length > 0) ? each[0] : [];
}

type Shown = Pick<Failure, "message" | "lines" | "related"> & { index: number };
type Named = Shown & { name: string };

/** `lines` and `pairs` only serve the reports, so a malformed one is left out and the finding stands. */
function shownBy(breach: Breach | undefined, related?: Failure["related"]): Shown | undefined {
  if (!breach) return undefined;
  if (breach instanceof Promise) throw new TypeError('"check" must not be async');
  if (typeof breach.message !== "string")
    throw new TypeError('"check" must return { index, message } for a breach, and nothing otherwise');
  const { index, message, lines, pairs } = breach;
  const isPair = (pair: unknown): boolean => Array.isArray(pair) && pair.length === 2 && pair.every(Number.isInteger);
  return {
    index,
    message,
    ...(Array.isArray(lines) && { lines: lines.filter((line) => typeof line === "string") }),
    ...(related && { related: Array.isArray(pairs) ? { ...related, pairs: pairs.filter(isPair) } : related }),
  };
}

export function brokenInvariants(game: Pick<LoadedGame, "invariants">, trace: Trace<unknown>): Named[] {
  return (game.invariants ?? []).flatMap((invariant) => {
    const own = copyOfTrace(trace);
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
      if (typeof made !== "object" || made === null) throw wrong('"rerun" takes a case');
      const other = copyOfCase(carried(game, made, wrong));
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
    const pending = new Set<Promise<string[]>>();
    inHook(`relation "${relation.name}"`, trace.case.origin, async () => {
      const breach = await relation.check(copyOfTrace(trace), (other) => {
        const frames: Promise<string[]> = ahead(rerun(other).finally(() => pending.delete(frames)));
        pending.add(frames);
        return frames;
      });
      const shown = shownBy(breach, related);
      // The engines may differ on a related case that the relation did not wait for, or on one that follows it.
      while (pending.size > 0) await Promise.all(pending).then(nextTurn);
      return shown;
    }).then(resolve, reject);
  });
}
