import { type Answer, type AnyCase, textAt } from "../core/case.js";
import { type Failure, framesOf, shownTexts } from "../core/failure.js";
import { sumOf } from "../core/figures.js";
import type { LoadedGame, Rule } from "../core/game.js";
import { inHook, isHookError } from "../core/hooks.js";
import type { Diagnosis } from "../core/result.js";
import { listed } from "../core/words.js";
import type { Pool } from "../engines/pool.js";
import { namesOf } from "../engines/rig.js";
import type { Bench } from "./bench.js";
import { brokenInvariants } from "./invariants.js";
import { fresh, warm } from "./probe.js";
import { checkRelation } from "./relations.js";
import { type Suspicion, suspicionsOf } from "./suspects.js";

const MOST_RULES = 3;
/** Each rule that the game ranks counts this much of the one before it. */
const NEXT_RULE = 0.75;

type Blame = Diagnosis["blame"];

/**
 * Names the engine that the evidence speaks against, if it speaks against just one, and the rules that decide. The first
 * failure leads. With `withSuspects` it also ranks the engines' functions, which sharpens the rules too.
 */
export async function diagnose(bench: Bench, failures: readonly Failure[], withSuspects = false): Promise<Diagnosis> {
  const { pool, memory } = bench;
  const oracle = oracleOf(pool.rig.game, failures[0]);
  const blame = await blameOf(pool, failures[0]);
  // The game ranks rules by a difference, and a broken oracle has none.
  const rules = oracle ? [...(oracle.rules ?? [])] : rulesFor(pool.rig.game, failures[0]);
  if (!withSuspects) return { blame, rules: rules.slice(0, MOST_RULES) };
  const all = await suspicionsOf(bench, failures);
  const ofSpec = memory.usual?.samples.flatMap((sample) => sample.rules ?? []) ?? [];
  return {
    blame,
    rules: (oracle ? rules : elected(rules, ofSpec, all)).slice(0, MOST_RULES),
    suspects: all.flatMap(({ suspects }) => suspects).filter(({ engine }) => engine === (blame?.engine ?? engine)),
    branches: all.map(({ branches }) => branches),
  };
}

/** The game's own ranking counts as much as each ballot does. */
function elected(ranked: readonly Rule[], others: readonly Rule[], suspicions: readonly Suspicion[]): Rule[] {
  const scores = new Map(ranked.map(({ id }, place) => [id, NEXT_RULE ** place]));
  const rules = [...new Map([...ranked, ...others].map((rule) => [rule.id, rule])).values()];
  for (let ballot = 0; suspicions.some(({ votes }) => ballot < votes.length); ballot++) {
    const sums = rules.map(({ id }) => sumOf(suspicions, ({ votes }) => votes[ballot]?.get(id) ?? 0));
    const most = Math.max(...sums);
    for (const [i, { id }] of rules.entries()) if (sums[i] > 0) scores.set(id, (scores.get(id) ?? 0) + sums[i] / most);
  }
  const scoreOf = ({ id }: Rule): number => scores.get(id) ?? 0;
  return rules.filter(scoreOf).sort((x, y) => scoreOf(y) - scoreOf(x));
}

function oracleOf(game: LoadedGame, failure: Failure): { rules?: readonly Rule[] } | undefined {
  const { symptom, was: verdict = failure.verdict } = failure;
  const oracles =
    verdict === "broken invariant" ? game.invariants : verdict === "broken relation" ? game.relations : [];
  return oracles?.find(({ name }) => name === symptom);
}

function rulesFor(game: LoadedGame, failure: Failure): Rule[] {
  const [left, right] = shownTexts(failure);
  const trace = { case: failure.case, frames: framesOf(failure) };
  const kept =
    failure.verdict === "regressed" && failure.case.expect ? textAt(failure.case.expect, failure.index) : right;
  return inHook("rules", failure.case.origin, () => game.rules?.(trace, left, kept) ?? []);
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
  if (faulty) return faulty;
  if (failure.verdict === "leaked state") return soleOne(await leaks(pool, failure));
  // Engines that agree may still differ in what is not compared.
  if (failure.verdict !== "diverge" && !failure.verdict.startsWith("broken")) return undefined;

  const { expect } = shrunk;
  const strays = answers.map((answer) =>
    expect && textAt(expect, index) !== textAt(answer, index) ? "it alone differs from the kept output" : undefined,
  );
  const { invariants = [], relations = [] } = pool.rig.game;
  if (soleOne(strays) || invariants.length + relations.length === 0 || shrunk.via !== undefined) return soleOne(strays);
  const broken: (string | undefined)[] = [];
  // An oracle may be unable to read a wrong frame, which is no evidence of a breach.
  const unread = (error: unknown): undefined => {
    if (!isHookError(error)) throw error;
  };
  for (const place of names.keys()) broken.push(await brokenOracle(pool, place, shrunk).catch(unread));
  return soleOne(broken);
}

/** For each engine: whether it gives another answer when the case runs by itself, as evidence. */
async function leaks(pool: Pool, { case: shrunk, index, answers }: Failure): Promise<(string | undefined)[]> {
  const { answers: byItself } = await fresh(pool)({ ...shrunk, before: undefined });
  return answers.map((answer, i) =>
    textAt(answer, index) === textAt(byItself[i], index) ? undefined : "it alone answers otherwise after other cases",
  );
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
