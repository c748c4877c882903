import { type Answer, type AnyCase, textAt } from "../core/case.js";
import { type Failure, framesOf, shownTexts } from "../core/failure.js";
import type { LoadedGame, Rule } from "../core/game.js";
import { inHook } from "../core/hooks.js";
import type { Diagnosis } from "../core/result.js";
import { listed } from "../core/words.js";
import type { Pool } from "../engines/pool.js";
import { namesOf, type Rig } from "../engines/rig.js";
import { brokenInvariants, checkRelation } from "./check.js";
import { type Probe, withWarm } from "./probe.js";

const MOST_RULES = 3;

/** Names the engine that the evidence speaks against, if it speaks against just one, and the rules that decide. */
export async function diagnose(pool: Pool, failure: Failure): Promise<Diagnosis> {
  return { blame: await blameOf(pool, failure), rules: rulesFor(pool.rig.game, failure) };
}

export function rulesFor(game: LoadedGame, failure: Failure): Rule[] {
  const [left, right] = shownTexts(failure);
  const trace = { case: failure.case, frames: framesOf(failure) };
  const kept =
    failure.verdict === "regressed" && failure.case.expect ? textAt(failure.case.expect, failure.index) : right;
  return inHook("rules", failure.case.origin?.seed, () => game.rules?.(trace, left, kept) ?? []).slice(0, MOST_RULES);
}

async function blameOf(pool: Pool, failure: Failure): Promise<Diagnosis["blame"]> {
  const names = namesOf(pool.rig);
  const { alone, case: shrunk, index, answers } = failure;
  if (alone !== undefined)
    return { engine: names[alone], evidence: `${listed(names.toSpliced(alone, 1))} agree with each other` };
  const soleOne = (evidence: (string | undefined)[]): Diagnosis["blame"] => {
    const against = evidence.flatMap((text, place) => (text ? [{ engine: names[place], evidence: text }] : []));
    return against.length === 1 ? against[0] : undefined;
  };
  const faulty = soleOne(answers.map((answer) => ("fault" in answer ? `it alone ${answer.message}` : undefined)));
  if (faulty || failure.verdict !== "diverge") return faulty;

  const { expect } = shrunk;
  const strays = answers.map((answer) =>
    expect && textAt(expect, index) !== textAt(answer, index) ? "it alone differs from the kept output" : undefined,
  );
  const { invariants = [], relations = [] } = pool.rig.game;
  if (soleOne(strays) || invariants.length + relations.length === 0 || shrunk.via !== undefined) return soleOne(strays);
  return soleOne(
    await withWarm(pool, (probe) =>
      Promise.all(names.map((_, place) => brokenOracle(pool.rig.game, probe, place, shrunk))),
    ),
  );
}

/** The first invariant or relation that one engine breaks on this case, as evidence. */
async function brokenOracle(
  game: LoadedGame,
  probe: Probe,
  place: number,
  shrunk: AnyCase,
): Promise<string | undefined> {
  const ask = async (asked: AnyCase): Promise<Answer> => (await probe(asked)).answers[place];
  const answer = await ask(shrunk);
  if (!("frames" in answer)) return undefined;
  const trace = { case: shrunk, frames: answer.frames };
  const [invariant] = brokenInvariants(game, trace);
  if (invariant) return `it alone breaks the invariant ${invariant.name}: ${invariant.message}`;
  for (const relation of game.relations ?? []) {
    const breach = await checkRelation(relation, trace, ask);
    if (breach) return `it alone breaks the relation ${relation.name}: ${breach.message}`;
  }
  return undefined;
}

/** `earlier` has the answers that engines gave at the baseline's commits, for those whose commit has changed. */
export function blameByChange(
  rig: Rig,
  failure: Failure,
  earlier: readonly ({ answer: Answer; commit: string } | undefined)[],
): Diagnosis["blame"] {
  const shownBy = (answer: Answer): string => {
    const text = textAt(answer, failure.index);
    return rig.game.normalize?.(text) ?? text;
  };
  const now = failure.answers.map(shownBy);
  const changed = earlier.flatMap((old, place) =>
    old && shownBy(old.answer) !== now[place] ? [{ ...old, place }] : [],
  );
  // Its old answer must be one that an engine gives now. Otherwise it may only have gained a feature since.
  if (changed.length !== 1 || !now.includes(shownBy(changed[0].answer))) return undefined;
  const [{ place, commit }] = changed;
  return {
    engine: namesOf(rig)[place],
    evidence: `its answer has changed since ${commit.slice(0, 10)}, where it agreed with the other`,
  };
}
