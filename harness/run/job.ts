/** A job does all the work of a run that calls the game or an engine. Its tasks take and return plain data, so it can run in a thread. */

import { setMaxListeners } from "node:events";
import type { GeneratorChoice } from "../core/case.js";
import type { Failure } from "../core/failure.js";
import { checkGenerator, hasDrawn, type Recipe, type SeedRecipe } from "../core/make.js";
import { nowMs } from "../core/timers.js";
import type { Past } from "../engines/past.js";
import { Pool } from "../engines/pool.js";
import type { Rig } from "../engines/rig.js";
import { orAbort, Stopped, scoped } from "../engines/stopping.js";
import { ageOf, ageOnRecord } from "../findings/age.js";
import { type Apart, examineApart } from "../findings/apart.js";
import { type Bench, benchOf, makeAll } from "../findings/bench.js";
import { repeatsAlone } from "../findings/confirm.js";
import { diagnose } from "../findings/diagnose.js";
import type { Examined } from "../findings/examine.js";
import { type Excuses, firstFailure, type Judged, judge, NO_EXCUSES, sight } from "../findings/known.js";
import { underPatterns } from "../findings/patterns.js";
import { checkRecipe, probeOn, replayRecipe } from "../findings/probe.js";
import { type Distilling, distil } from "../search/distil.js";
import { type RoundInput, searchRound } from "../search/round.js";
import { untracedIn } from "../search/scout.js";
import { runCanary } from "./canary.js";
import type { Planned } from "./sources.js";
import { Sweeper } from "./sweeper.js";

/** A shrink tells of its best case at most this often, since writing each one to disk would take longer than finding it. */
const TELL_EVERY_MS = 250;

/** What a job is set up with, beside the game. It never changes. */
export type JobSetup = Pick<Rig, "engines" | "limits"> & { options: GeneratorChoice; shrinkMs?: number };

export interface Call {
  excuses?: Excuses;
  signal?: AbortSignal;
  /** Gets what the task tells before it ends. */
  tell?(news: unknown): void;
}

/** `rig` has the game as it is, and the bench's pool has it without the known lines. */
type Context = Bench & Required<Pick<Call, "excuses" | "tell">> & { rig: Rig; sweeper: Sweeper };

const TASKS = {
  /** Checks the generator on these seeds, and tells whether they draw on `random`. The sweep's engines start meanwhile. */
  async vet({ rig, sweeper }: Context, recipes: SeedRecipe[]): Promise<boolean> {
    sweeper.start();
    checkGenerator(rig.game, recipes);
    return hasDrawn(rig.game);
  },

  canary: ({ pool }: Context, first: number) => runCanary(pool, first),

  /** Checks a stored case in new processes. A failure that only the known lines show counts too. It `passes` if only related cases fail. */
  async replay({ rig, pool, excuses }: Context, { recipe }: Planned) {
    const outcome = { ...(await replayRecipe(pool, recipe)), passedRelated: [] };
    const first = firstFailure(rig, excuses, outcome)?.failure;
    const failures = first ? [first, ...outcome.failures.slice(1)] : [];
    return { ...outcome, failures, passes: !failures.some((failure) => failure.case === outcome.case) };
  },

  /** Checks stored cases in one set of warm processes. For each: the answers, and what fails at first sight. */
  async agreed({ pool, excuses }: Context, cases: Planned[]) {
    const outcomes = await pool.warm((lineup) =>
      Promise.all(cases.map((one) => checkRecipe(pool.rig, one, probeOn(pool.rig, lineup), lineup.pickMoves))),
    );
    const tried = [];
    for (const { case: own, failures, answers, discarded } of outcomes) {
      const { failure, known } = failures.length > 0 ? await sight(pool, excuses, failures) : {};
      const passes = !failures.some((one) => one.case === own);
      tried.push({ discarded, failure, known, answers, passes });
    }
    return tried;
  },

  age: ({ pool }: Context, { seen, past }: { seen: Failure; past: Past }) => ageOf(pool, past, seen),

  ageOnRecord: async (
    { pool }: Context,
    { seen, recorded, past }: { seen: Failure; recorded: Failure; past: string },
  ) => ageOnRecord(pool.rig, past, recorded, seen),

  examineApart: (bench: Context, { seen, examined, apart }: { seen: Failure; examined: Examined; apart: Apart }) =>
    examineApart(bench, seen, examined, apart),

  /** Tells each batch of the lot. A sweep that is stopped leaves cases in the engines, so they are closed. */
  sweep: ({ pool, sweeper, excuses, tell }: Context, cases: Planned[]) =>
    orAbort(pool.signal, sweeper.sweep(cases, pool, excuses, tell)).finally(
      () => pool.signal.aborted && sweeper.close(),
    ),

  search: ({ pool, excuses }: Context, input: RoundInput) => searchRound(pool, excuses, input),

  distil: ({ pool }: Context, input: Distilling) => distil(pool, input),

  untraced: ({ pool }: Context, recipes: Recipe[]) => untracedIn(pool, recipes),

  finishSweep: ({ sweeper }: Context, _: undefined) => sweeper.finish(),

  /** Tells the best case so far now and then. `earlier` has what the same processes ran before the failure. */
  examine(context: Context, { seen, earlier = [] }: { seen: Failure; earlier?: Recipe[] }): Promise<Judged> {
    let toldAt = nowMs();
    const onSmaller = (best: Failure): void => {
      if (nowMs() - toldAt < TELL_EVERY_MS) return;
      toldAt = nowMs();
      context.tell(best.case);
    };
    return judge({ ...context, earlier: () => makeAll(context.pool, earlier), onSmaller }, context.excuses, seen);
  },

  /** Returns the diagnosis of a group, and its leader with what the engines wrote to standard error. */
  async diagnose(bench: Context, { members, suspects }: { members: Failure[]; suspects: boolean }) {
    const [first] = members;
    const lacksStderr = first.verdict === "diverge" && first.answers[0].stderr === undefined;
    const leader = (lacksStderr ? await repeatsAlone(bench.pool, first) : undefined) ?? first;
    return { leader, diagnosis: await diagnose(bench, members.with(0, leader), suspects) };
  },
};

export type Task = keyof typeof TASKS;
export type InputOf<T extends Task> = Parameters<(typeof TASKS)[T]>[1];
export type OutputOf<T extends Task> = Awaited<ReturnType<(typeof TASKS)[T]>>;

/** A job in this thread. thread.ts gives one in another thread the same form. */
export class Job {
  readonly hasDied: boolean = false;
  readonly #life = new AbortController();
  readonly #shared: Omit<Context, "excuses" | "tell">;

  constructor(game: Rig["game"], { engines, limits, options, shrinkMs }: JobSetup) {
    const rig = { game, engines, limits };
    setMaxListeners(0, this.#life.signal);
    this.#shared = { ...benchOf(new Pool(rig, this.#life.signal), options, shrinkMs), rig, sweeper: new Sweeper(rig) };
  }

  /** Rejects as soon as the call's signal aborts, and the task is then dropped. */
  ask<T extends Task>(task: T, input: InputOf<T>, { excuses = NO_EXCUSES, signal, tell }: Call): Promise<OutputOf<T>> {
    const perform = TASKS[task] as (context: Context, input: InputOf<T>) => Promise<OutputOf<T>>;
    return scoped<OutputOf<T>>([this.#life.signal, signal], (own) => {
      own.throwIfAborted();
      const pool = this.#shared.pool.sharing(own, underPatterns(this.#shared.rig.game, excuses.patterns));
      // A task that is stopped may take a moment to unwind, and tells nothing meanwhile.
      return perform({ ...this.#shared, pool, excuses, tell: (news) => own.aborted || tell?.(news) }, input);
    });
  }

  async end(): Promise<void> {
    this.#life.abort(new Stopped("the job has ended"));
    this.#shared.sweeper.close();
    this.#shared.pool.closeIdle();
  }
}

export type JobHandle = Pick<Job, "ask" | "hasDied" | "end">;
