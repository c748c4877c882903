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
import { type Shown, shownBy } from "./invariants.js";

/** What the engines gave for a case, and whether they differ on it, even if it is out of scope. */
export interface Asked {
  answers: Answer[];
  differs: boolean;
}

/** How the relation fared on one engine. One that crashed, or whose frames it could not read, neither keeps nor breaks it. */
type Found = { breach?: Shown; keeps?: boolean; error?: unknown };

/**
 * Checks a relation on each engine's frames, since they may differ in what is not compared. If the engines differ on a
 * related case, that may be known, so a breach then counts only if no engine keeps the relation.
 */
export async function brokenRelation(
  rig: Rig,
  relation: Relation<unknown>,
  checked: AnyCase,
  answers: Answer[],
  ask: (related: AnyCase) => Promise<Asked>,
): Promise<Failure | undefined> {
  const all: Asked[] = [{ answers, differs: false }];
  const findOn = async (place: number): Promise<Found> => {
    let hasFault = false;
    const answerTo = async (related: AnyCase): Promise<Answer> => {
      const asked = await ask(related);
      all.push(asked);
      hasFault ||= "fault" in asked.answers[place];
      return asked.answers[place];
    };
    try {
      const trace = { case: checked, frames: (answers[place] as Frames).frames };
      const breach = await checkRelation(rig.game, relation, trace, answerTo);
      return { breach, keeps: !breach && !hasFault };
    } catch (error) {
      if (!isHookError(error)) throw error;
      return { error };
    }
  };
  const found: Found[] = [];
  for (const place of answers.keys()) {
    const alike = found.find((_, other) => all.every((one) => isSame(one.answers[place], one.answers[other])));
    found.push(alike ?? (await findOn(place)));
  }
  const [differs, isKept] = [all.some((one) => one.differs), found.some(({ keeps }) => keeps)];
  const breakers = found.flatMap(({ breach }, place) => (breach ? place : []));
  const unread = found.find(({ error }) => error);
  // A relation may be unable to read a wrong frame, but must read one engine's.
  if (unread && !(differs && (isKept || breakers.length > 0))) throw unread.error;
  const breach = found[breakers[0]]?.breach;
  if (!breach || (differs && isKept)) return undefined;
  const failure: Failure = { case: checked, verdict: "broken relation", symptom: relation.name, ...breach, answers };
  if (breakers.length === answers.length) return failure;
  return { ...failure, breakers, message: `in ${namesOf(rig)[breakers[0]]}, ${breach.message}` };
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
