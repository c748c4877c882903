import { type Answer, type Both, type Case, SIDES, type Side, type Trace } from "../core/case.js";
import type { Breach, Relation } from "../core/game.js";
import { Request } from "../engines/engine.js";
import type { Pair } from "../engines/pair.js";
import { compare, type Failure, textAt } from "./compare.js";

export interface Examined {
  case: Case;
  answers: Both<Answer> & { id: number };
  failure?: Failure;
}

/** Puts one case through the comparison, then the invariants, then the given relations. */
export async function examine(pair: Pair, examined: Case, relations: readonly Relation[] = []): Promise<Examined> {
  const answers = await pair.ask(examined);
  const { a, b } = answers;
  const outcome = (failure?: Failure): Examined => ({ case: examined, answers, failure });
  const failure = compare(pair.rig.game, examined, answers);
  if (failure || !("frames" in a)) return outcome(failure);

  const trace = { case: examined, frames: a.frames };
  for (const invariant of pair.rig.game.invariants ?? []) {
    const breach = invariant.check(trace);
    if (breach) return outcome({ verdict: "broken invariant", symptom: invariant.name, ...breach, a, b });
  }
  for (const relation of examined.via ? [] : relations) {
    const breaches = await Promise.all(SIDES.map((side) => checkRelation(pair, side, relation, trace)));
    const breach = breaches[0] ?? breaches[1];
    if (!breach) continue;
    const who = breaches.every(Boolean) ? "both engines" : `engine-${breaches[0] ? "a" : "b"}`;
    const message = `on ${who}, ${breach.message}`;
    return outcome({ verdict: "broken relation", symptom: relation.name, index: breach.index, message, a, b });
  }
  return outcome();
}

class RerunFailed extends Error {}

async function checkRelation(pair: Pair, side: Side, relation: Relation, trace: Trace): Promise<Breach | undefined> {
  const rerun = async (related: Case): Promise<string[]> => {
    const request = new Request(related);
    if (side === "a") pair.remember(request);
    const answer = await pair.engines[side].ask(request);
    if ("frames" in answer) return answer.frames;
    throw new RerunFailed(`the related case gives no frames ${textAt(answer)}`);
  };
  try {
    return await relation.check(trace, rerun);
  } catch (error) {
    if (error instanceof RerunFailed) return { index: trace.frames.length - 1, message: error.message };
    throw error;
  }
}
