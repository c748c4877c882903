import { type Answer, type AnyCase, textAt } from "../core/case.js";
import { type Failure, framesOf, shownTexts } from "../core/failure.js";
import type { LoadedGame, Rule } from "../core/game.js";
import { inHook } from "../core/hooks.js";
import type { Diagnosis } from "../core/result.js";
import { listed } from "../core/words.js";
import type { Pool } from "../engines/pool.js";
import { namesOf } from "../engines/rig.js";
import { brokenInvariants, checkRelation } from "./check.js";
import { warm } from "./probe.js";

const MOST_RULES = 3;

type Blame = Diagnosis["blame"];

/** Names the engine that the evidence speaks against, if it speaks against just one, and the rules that decide. */
export async function diagnose(pool: Pool, failure: Failure): Promise<Diagnosis> {
  return { blame: await blameOf(pool, failure), rules: rulesFor(pool.rig.game, failure) };
}

export function rulesFor(game: LoadedGame, failure: Failure): Rule[] {
  const [left, right] = shownTexts(failure);
  const trace = { case: failure.case, frames: framesOf(failure) };
  const kept =
    failure.verdict === "regressed" && failure.case.expect ? textAt(failure.case.expect, failure.index) : right;
  return inHook("rules", failure.case.origin, () => game.rules?.(trace, left, kept) ?? []).slice(0, MOST_RULES);
}

async function blameOf(pool: Pool, failure: Failure): Promise<Blame> {
  const names = namesOf(pool.rig);
  const { alone, case: shrunk, index, answers } = failure;
  if (alone !== undefined)
    return { engine: names[alone], evidence: `${listed(names.toSpliced(alone, 1))} agree with each other` };
  const soleOne = (evidence: (string | undefined)[]): Blame => {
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
  const broken: (string | undefined)[] = [];
  for (const place of names.keys()) broken.push(await brokenOracle(pool, place, shrunk));
  return soleOne(broken);
}

/** The first invariant or relation that one engine breaks on this case, as evidence. */
async function brokenOracle(pool: Pool, place: number, shrunk: AnyCase): Promise<string | undefined> {
  const { game } = pool.rig;
  const ask = async (asked: AnyCase): Promise<Answer> => (await warm(pool)(asked)).answers[place];
  const answer = await ask(shrunk);
  if (!("frames" in answer)) return undefined;
  const trace = { case: shrunk, frames: answer.frames };
  const [invariant] = brokenInvariants(game, trace);
  if (invariant) return `it alone breaks the invariant ${invariant.name}: ${invariant.message}`;
  for (const relation of game.relations ?? []) {
    const breach = await checkRelation(game, relation, trace, ask);
    if (breach) return `it alone breaks the relation ${relation.name}: ${breach.message}`;
  }
  return undefined;
}
