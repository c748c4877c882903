/** A game's relations: each runs related cases, and holds their frames against those of the case. */
import type { Answer, AnyCase, Frames, Trace } from "../core/case.js";
import { copyOfTrace } from "../core/copies.js";
import type { Failure } from "../core/failure.js";
import type { LoadedGame, Relation } from "../core/game.js";
import { hookError, inHook, isHookError } from "../core/hooks.js";
import { relatedCase } from "../core/make.js";
import { UNSENDABLE } from "../core/program.js";
import { nextTurn } from "../core/timers.js";
import { namesOf, type Rig } from "../engines/rig.js";
import { ahead, Stopped } from "../engines/stopping.js";
import { type Shown, shownBy } from "./oracles.js";

/** What the engines gave for a case, and whether they differ on it, even if it is out of scope. */
export interface Asked {
  answers: Answer[];
  differs: boolean;
}

/**
 * Checks a relation on each engine's frames, since they may differ in what is not compared. If the engines differ on a
 * related case, that may be known, so a breach then counts only if every engine has one.
 */
export async function brokenRelation(
  rig: Rig,
  relation: Relation<unknown>,
  checked: AnyCase,
  answers: Answer[],
  ask: (related: AnyCase) => Promise<Asked>,
): Promise<Failure | undefined> {
  const all: Asked[] = [{ answers, differs: false }];
  const checkOn = (place: number): Promise<Shown | undefined> =>
    checkRelation(rig.game, relation, { case: checked, frames: (answers[place] as Frames).frames }, async (related) => {
      const asked = await ask(related);
      all.push(asked);
      return asked.answers[place];
    });
  const [checks, unread] = [new Map<number, Shown | undefined>(), new Map<number, unknown>()];
  for (const place of answers.keys()) {
    const isLike = (other: number): boolean => all.every((one) => isSame(one.answers[place], one.answers[other]));
    if ([...checks.keys(), ...unread.keys()].some(isLike)) continue;
    try {
      checks.set(place, await checkOn(place));
    } catch (error) {
      if (!isHookError(error)) throw error;
      unread.set(place, error);
    }
  }
  const differs = all.some((one) => one.differs);
  // A relation may be unable to read a wrong frame, but must read one engine's.
  if (unread.size > 0 && (!differs || checks.size === 0)) throw [...unread.values()][0];
  const [breaker, breach] = [...checks].find(([, found]) => found) ?? [0];
  const [keeper] = [...checks].find(([, found]) => !found) ?? [];
  if (!breach || (differs && keeper !== undefined)) return undefined;
  const failure: Failure = { case: checked, verdict: "broken relation", symptom: relation.name, ...breach, answers };
  if (keeper === undefined && breaker === 0) return failure;
  return { ...failure, shown: [breaker, keeper ?? 0], message: `in ${namesOf(rig)[breaker]}, ${breach.message}` };
}

function isSame(first: Answer, second: Answer): boolean {
  const gistOf = (one: Answer): string => JSON.stringify("frames" in one ? one.frames : "error" in one);
  return first === second || gistOf(first) === gistOf(second);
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
    const wrong = (why: string): Error => hookError(`relation "${relation.name}"`, undefined, why);
    const answerTo = async (made: AnyCase): Promise<Failure["related"]> => {
      const other = relatedCase(game, made, trace.case, wrong);
      return { case: other, answer: await ask(other) };
    };
    // A related case with no frames ends the check here, even if the relation catches the error.
    const rerun = async (made: AnyCase): Promise<string[]> => {
      related = (await answerTo(made).catch(reject)) ?? undefined;
      const answer = related?.answer;
      if (answer && "frames" in answer) return [...answer.frames];
      const isRefused = answer && "error" in answer && answer.error !== UNSENDABLE;
      const message = isRefused && `the related case is refused: ${answer.detail ?? answer.error}`;
      resolve(message ? { index: trace.frames.length - 1, message, related } : undefined);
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
