import type { Answer, AnyCase, Reply } from "../core/case.js";
import { copyOfCase, copyOfReply } from "../core/copies.js";
import type { Failure } from "../core/failure.js";
import type { LoadedGame, Relation } from "../core/game.js";
import { inHook } from "../core/hooks.js";
import { UNSENDABLE } from "../core/program.js";
import { sameOutcome } from "../core/sameness.js";
import { inputsOnly, jsonOf } from "../core/written.js";
import type { Lineup } from "../engines/lineup.js";
import type { Rig } from "../engines/rig.js";
import { compare } from "./compare.js";
import { breachesIn } from "./invariants.js";
import { type Asked, brokenRelation } from "./relations.js";

/** The start of a related case's `origin.source`. */
const RELATED = "the relation ";

/** What came of running one case on the engines. */
export interface Outcome {
  case: AnyCase;
  answers: Answer[];
  /** Empty if the engines agree. The first is the case's verdict, and the others matter when that one is known. */
  failures: Failure[];
  /** The game put it out of its scope. */
  discarded?: boolean;
  relationsChecked?: boolean;
  /** The related cases that passed. They may still differ in known lines. */
  passedRelated?: Pick<Outcome, "case" | "answers">[];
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
  if (isDiscarded(game, checked, answers)) return { ...outcome([]), discarded: true };
  const failures = compare(rig, checked, answers);
  const [first] = answers;
  const [differs, differsAt] = [failures.length > 0, failures[0]?.index];
  if (!("frames" in first) || (differs && (differsAt === undefined || checked.via !== undefined)))
    return outcome(failures);

  for (const { name, ...breach } of breachesIn(game, checked, answers, differsAt))
    failures.push({ case: checked, verdict: "broken invariant", symptom: name, ...breach, answers });
  // A relation need only hold for generated cases, and a stored related case may lie outside those.
  if (checked.via !== undefined || isRelated(checked) || differs || relations.length === 0) return outcome(failures);
  const [passed, ofRelated]: [Outcome["passedRelated"], Failure[]] = [[], []];
  for (const relation of relations) {
    const origin = { ...checked.origin, source: RELATED + relation.name };
    const ask = async (related: AnyCase): Promise<Asked> => {
      options?.onRelated?.(related);
      const asked = await lineup.ask(related, timeoutMs);
      // It is marked invalid because the relation, not the comparison, judges a refusal by every engine.
      const own = { ...related, invalid: true, origin };
      const found = compare(rig, own, asked.answers);
      // A relation that is checked on several engines' frames may make one case for each.
      const isNew = found.some((one) => !ofRelated.some((other) => isRepeat(one, other)));
      if (isNew && !isDiscarded(game, { ...related, origin }, asked.answers)) ofRelated.push(...found);
      if (found.length === 0) passed.push({ case: own, answers: asked.answers });
      return { ...asked, differs: found.length > 0 };
    };
    const broken = await brokenRelation(rig, relation, checked, answers, ask);
    if (broken) failures.push(broken);
  }
  return { ...outcome([...failures, ...ofRelated]), relationsChecked: true, passedRelated: passed };
}

export function isRelated({ origin }: AnyCase): boolean {
  return Boolean(origin?.source?.startsWith(RELATED));
}

function isRepeat(first: Failure, second: Failure): boolean {
  return sameOutcome(first, second) && jsonOf(inputsOnly(first.case)) === jsonOf(inputsOnly(second.case));
}

function isDiscarded(game: LoadedGame, checked: AnyCase, answers: Answer[]): boolean {
  if (answers.some((answer) => "error" in answer && answer.error === UNSENDABLE)) return true;
  if (!game.discard || answers.some((answer) => "fault" in answer)) return false;
  const replies = (answers as Reply[]).map(copyOfReply);
  return Boolean(inHook("discard", checked.origin, () => game.discard?.(copyOfCase(checked), replies)));
}
