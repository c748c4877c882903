import type { Answer, AnyCase, Reply, Trace } from "../core/case.js";
import { answersOf, type Failure, isFault, withAnswers } from "../core/failure.js";
import type { Breach, LoadedGame, Relation } from "../core/game.js";
import { inHook } from "../core/hooks.js";
import type { Lineup } from "../engines/lineup.js";
import type { Pool } from "../engines/pool.js";
import { compare } from "./compare.js";

export interface Checked {
  case: AnyCase;
  answers: Answer[];
  /** The first is the case's verdict. The others matter when that one is known. */
  failures: Failure[];
  /** The game put it out of its scope. */
  discarded?: boolean;
  work: number;
}

export interface CheckOptions {
  relations?: readonly Relation<unknown>[];
  timeoutMs?: number;
}

/** Puts one case through the comparison, then the invariants, then the given relations. */
export async function check(
  lineup: Lineup,
  checked: AnyCase,
  { relations = [], timeoutMs }: CheckOptions = {},
): Promise<Checked> {
  const { game } = lineup.rig;
  const { answers, work } = await lineup.ask(checked, timeoutMs);
  const outcome = { case: checked, answers, work };
  const replied = answers.every((answer) => !("fault" in answer));
  if (
    game.discard &&
    replied &&
    inHook("discard", checked.origin?.seed, () => game.discard?.(checked, answers as Reply[]))
  )
    return { ...outcome, failures: [], discarded: true };
  const failures = compare(lineup.rig, checked, answers);
  const [first] = answers;
  if (failures.length > 0 || !("frames" in first)) return { ...outcome, failures };

  const trace = { case: checked, frames: first.frames };
  for (const { name, ...breach } of brokenInvariants(game, trace))
    failures.push({ case: checked, verdict: "broken invariant", symptom: name, ...breach, ...withAnswers(answers) });
  for (const relation of checked.via === undefined ? relations : []) {
    const broken = await checkRelation(relation, trace, async (related) => {
      const asked = await lineup.ask(related, timeoutMs);
      // A refusal by all is for the relation to judge.
      const own = { ...related, invalid: true, origin: { ...checked.origin, source: `the relation ${relation.name}` } };
      failures.push(...compare(lineup.rig, own, asked.answers));
      return asked.answers[0];
    });
    if (broken)
      failures.push({
        case: checked,
        verdict: "broken relation",
        symptom: relation.name,
        ...broken,
        ...withAnswers(answers),
      });
  }
  return { ...outcome, failures };
}

export function brokenInvariants(
  { invariants = [] }: LoadedGame,
  trace: Trace<unknown>,
): (Breach & { name: string })[] {
  return invariants.flatMap((invariant) => {
    const breach = inHook(`invariant "${invariant.name}"`, trace.case.origin?.seed, () => invariant.check(trace));
    return breach ? [{ name: invariant.name, index: breach.index, message: breach.message }] : [];
  });
}

/** `ask` runs a related case. A crash or a hang there is no breach: it is the caller's to report. */
export function checkRelation(
  relation: Relation<unknown>,
  trace: Trace<unknown>,
  ask: (related: AnyCase) => Promise<Answer>,
): Promise<(Breach & Pick<Failure, "related">) | undefined> {
  return new Promise((resolve, reject) => {
    let related: Failure["related"];
    const rerun = async (other: AnyCase): Promise<string[]> => {
      const answer = await ask(other);
      related = { case: other, answer };
      if ("frames" in answer) return answer.frames;
      const message = `the related case is refused: ${"error" in answer && (answer.detail ?? answer.error)}`;
      resolve("error" in answer ? { index: trace.frames.length - 1, message, related } : undefined);
      // The relation has nothing to go on with.
      return new Promise(() => {});
    };
    inHook(`relation "${relation.name}"`, trace.case.origin?.seed, async () => relation.check(trace, rerun)).then(
      (breach) => resolve(breach && { index: breach.index, message: breach.message, related }),
      reject,
    );
  });
}

/** Checks the case in new processes, some times over. What they write after it, and to standard error, is part of each outcome. */
export function checkFresh(pool: Pool, checked: AnyCase, options: CheckOptions = {}, times = 1): Promise<Checked[]> {
  return pool.fresh(async (lineup) => {
    const outcomes: Checked[] = [];
    for (let left = times; left > 0; left--) outcomes.push(await check(lineup, checked, options));
    const farewells = await lineup.finish();
    // Each run of the case has written the same again.
    const once = (stderr: string): string => stderr.slice(0, Math.ceil(stderr.length / times)).trimEnd();
    const withStderr = (failure: Failure): Failure =>
      isFault(failure)
        ? failure
        : {
            ...failure,
            ...withAnswers(answersOf(failure).map((answer, i) => ({ ...answer, stderr: once(farewells[i].stderr) }))),
          };
    return outcomes.map((outcome) => {
      const answers = outcome.answers.map((answer, i) => farewells[i].stray ?? answer);
      const strays = farewells.some(({ stray }) => stray) ? compare(pool.rig, checked, answers) : [];
      return { ...outcome, failures: [...outcome.failures.map(withStderr), ...strays] };
    });
  });
}
