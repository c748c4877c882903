import type { AnyCase, GeneratorChoice } from "../core/case.js";
import type { Cause, Failure, KnownDivergence } from "../core/failure.js";
import { checkGenerator, type Recipe, type SeedRecipe } from "../core/make.js";
import type { Diagnosis, Progress } from "../core/result.js";
import { type Symptom, sameSymptom } from "../core/sameness.js";
import { Pool } from "../engines/pool.js";
import type { Rig } from "../engines/rig.js";
import { Stopped, scoped } from "../engines/stopping.js";
import { type Bench, benchOf, makeAll } from "../findings/bench.js";
import { compare } from "../findings/compare.js";
import { repeatsAlone } from "../findings/confirm.js";
import { diagnose } from "../findings/diagnose.js";
import { examine } from "../findings/examine.js";
import { type Judged, judge, sightingOf, withoutKnownLines } from "../findings/known.js";
import { replayRecipe } from "../findings/probe.js";
import { suspectsOf } from "../findings/suspects.js";
import { runCanary } from "./canary.js";
import type { Planned } from "./sources.js";
import { type Batch, Sweeper } from "./sweeper.js";

/** A shrink tells of its best case at most this often, since writing each one to disk would take longer than finding it. */
const TELL_EVERY_MS = 250;

/** What a job is set up with, beside the game. It never changes. */
export interface JobSetup extends Pick<Rig, "engines" | "limits"> {
  options: GeneratorChoice;
  shrinkMs?: number;
}

export interface Call {
  signal?: AbortSignal;
  onSmaller?(best: AnyCase): void;
}

export type Task = Exclude<keyof Job, "close">;
export type InputOf<T extends Task> = Parameters<Job[T]>[0];
export type OutputOf<T extends Task> = Awaited<ReturnType<Job[T]>>;

type WithKnown<T> = T & { known: KnownDivergence[] };

export function doTask<T extends Task>(job: Job, task: T, input: InputOf<T>, call: Call): Promise<OutputOf<T>> {
  return (job[task] as (input: InputOf<T>, call: Call) => Promise<OutputOf<T>>).call(job, input, call);
}

/** All the work of a run that calls the game or an engine. Each task takes and returns plain data, so that it can run in a thread. */
export class Job {
  readonly #rig: Rig;
  readonly #life = new AbortController();
  readonly #bench: Bench;
  #sweeper: Sweeper | undefined;

  constructor(game: Rig["game"], { engines, limits, options, shrinkMs }: JobSetup) {
    this.#rig = { game, engines, limits };
    this.#bench = benchOf(new Pool(this.#rig, this.#life.signal), options, shrinkMs);
  }

  /** Checks the generator on these seeds. The sweep's engines start meanwhile. */
  async vet(recipes: SeedRecipe[]): Promise<void> {
    this.#sweeping();
    for (const recipe of recipes) checkGenerator(this.#rig.game, recipe);
  }

  canary(first: number, call: Call): Promise<NonNullable<Progress["canary"]>> {
    return this.#atBench(call, [], ({ pool }) => runCanary(pool, first));
  }

  /** Examines each failure of a witness. The symptom is the one that it has before shrinking. */
  witness({ recipe }: Planned, call: Call): Promise<{ symptom: string; cause: Cause }[]> {
    return this.#atBench(call, [], async (bench) => {
      const shown = [];
      for (const failure of (await replayRecipe(bench.pool, recipe)).failures)
        shown.push({ symptom: failure.symptom, cause: (await examine(bench, failure)).cause });
      return shown;
    });
  }

  /** Replays the leader of an earlier run's group. Returns nothing if it passes; `same` is false if it now fails another way. */
  recheck(
    { planned, was, known }: WithKnown<{ planned: Planned; was: Failure }>,
    call: Call,
  ): Promise<(Judged & { same: boolean }) | undefined> {
    return this.#atBench(call, known, async (bench) => {
      const rig = this.#rig;
      // An earlier release may have worded the symptom otherwise, so it is also read again from the stored answers.
      const reread = was.answers.length === rig.engines.length ? compare(rig, was.case, was.answers) : [];
      const symptoms: Symptom[] = [was, ...reread].map(({ symptom }) => ({ symptom }));
      const outcome = await replayRecipe(bench.pool, planned.recipe);
      const first = sightingOf(rig, known, outcome)?.failure;
      if (!first) return undefined;
      const same = [first, ...outcome.failures].find((found) => symptoms.some((one) => sameSymptom(one, found)));
      return { ...(await judge(bench, known, same ?? first)), same: same !== undefined };
    });
  }

  async queue({ cases, known }: WithKnown<{ cases: Planned[] }>): Promise<void> {
    this.#sweeping().queue(cases, known);
  }

  async take(most: number): Promise<Batch> {
    return this.#sweeping().take(most);
  }

  async finishSweep(): Promise<Failure | undefined> {
    return this.#sweeper?.finish();
  }

  async closeSweep(): Promise<void> {
    this.#sweeper?.close();
    this.#sweeper = undefined;
  }

  /** `earlier` has what the same processes ran before the failure. */
  examine({ seen, earlier, known }: WithKnown<{ seen: Failure; earlier: Recipe[] }>, call: Call): Promise<Judged> {
    let toldAt = performance.now();
    const onSmaller = (best: Failure): void => {
      if (performance.now() - toldAt < TELL_EVERY_MS) return;
      toldAt = performance.now();
      call.onSmaller?.(best.case);
    };
    return this.#atBench(call, known, (bench) => {
      const bare = async (): Promise<AnyCase[]> =>
        (await makeAll(bench.pool, earlier)).map(({ setup, script }) => ({ setup, script }));
      return judge(bench, known, seen, { earlier: bare, onSmaller });
    });
  }

  /** Returns the diagnosis of a group, and its leader with what the engines wrote to standard error. */
  diagnose(
    { members, suspects, known }: WithKnown<{ members: Failure[]; suspects: boolean }>,
    call: Call,
  ): Promise<{ leader: Failure; diagnosis: Diagnosis }> {
    return this.#atBench(call, known, async (bench) => {
      const [first] = members;
      const lacksStderr = first.verdict === "diverge" && first.answers[0].stderr === undefined;
      const leader = (lacksStderr ? await repeatsAlone(bench.pool, first) : undefined) ?? first;
      const diagnosis = await diagnose(bench.pool, leader);
      if (suspects) diagnosis.suspects = await suspectsOf(bench, members, diagnosis.blame?.engine);
      return { leader, diagnosis };
    });
  }

  close(): void {
    this.#life.abort(new Stopped("the job has ended"));
    this.#sweeper?.close();
    this.#bench.pool.closeIdle();
  }

  #sweeping(): Sweeper {
    this.#life.signal.throwIfAborted();
    this.#sweeper ??= new Sweeper(this.#rig);
    return this.#sweeper;
  }

  #atBench<T>({ signal }: Call, known: KnownDivergence[], work: (bench: Bench) => Promise<T>): Promise<T> {
    const game = withoutKnownLines(this.#rig.game, known);
    return scoped([this.#life.signal, signal], (own) =>
      work({ ...this.#bench, pool: this.#bench.pool.sharing(own, game) }),
    );
  }
}
