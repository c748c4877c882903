import type { AnyCase } from "../core/case.js";
import { answersOf, type Excuse, type Failure } from "../core/failure.js";
import { caseOf, checkGenerator } from "../core/generate.js";
import type { Diagnosis, Progress } from "../core/result.js";
import { Pool } from "../engines/pool.js";
import type { Rig } from "../engines/rig.js";
import { writeCase } from "../files/cases.js";
import { check, checkFresh } from "../findings/check.js";
import { compare } from "../findings/compare.js";
import { repeatsAlone } from "../findings/confirm.js";
import { diagnose } from "../findings/diagnose.js";
import { type Examined, Examiner } from "../findings/examine.js";
import { type Judged, judge, withoutExcusedLines } from "../findings/excuse.js";
import { suspectsOf } from "../findings/suspects.js";
import { runCanary } from "./canary.js";
import { type Batch, optionsAt, type Sighting, Sweeper, type SweepPlan, sightingOf } from "./sweeper.js";

/** Writing every smaller case to disk would take longer than finding it. */
const KEEP_EVERY_MS = 250;
/** The generator is checked on so many seeds before a run starts. */
const SEEDS_TO_VET = 3;
/** A flaky failure counts as fixed only after so many runs without it. */
const FLAKY_REPLAYS = 10;

/** All the work of a run that calls the game or an engine. Its methods take and return plain data, so that it can run in a thread. */
export class Job {
  readonly #pools: Pool[] = [];
  #examiner: Examiner;
  #excuses: Excuse[] = [];
  #sweeper: Sweeper | undefined;

  constructor(
    private readonly rig: Rig,
    private plan: SweepPlan,
    private readonly shrinkMs: number,
  ) {
    this.#examiner = new Examiner(this.#poolOf(rig), shrinkMs, plan.options);
  }

  /** Starts the sweep's engines ahead of the first seed. */
  async warmUp(): Promise<void> {
    this.#sweeper ??= new Sweeper(this.rig, this.plan, this.#excuses);
  }

  async vetGenerator(first: number, seeds: number): Promise<void> {
    for (let i = 0; i < Math.min(seeds, SEEDS_TO_VET); i++) checkGenerator(this.rig.game, first + i, this.plan.options);
  }

  canary(first: number): Promise<NonNullable<Progress["canary"]>> {
    return runCanary(this.#examiner.pool, first, (rig) => this.#poolOf(rig));
  }

  /** Examines each failure of a witness. `firstSeen` is the symptom before shrinking. */
  async witness(shown: AnyCase): Promise<(Examined & { firstSeen: string })[]> {
    const [{ failures }] = await checkFresh(this.#examiner.pool, shown, { relations: this.rig.game.relations });
    const examined = [];
    for (const failure of failures)
      examined.push({ ...(await this.#examiner.examine(failure)), firstSeen: failure.symptom });
    return examined;
  }

  /** Puts the known divergences in force. It must come before the first seed. */
  async excuse(excuses: Excuse[], narrowed?: readonly string[]): Promise<void> {
    if (excuses.length === 0) return;
    this.#excuses = excuses;
    this.plan = { ...this.plan, narrowed };
    this.#sweeper?.close();
    this.#sweeper = undefined;
    this.#examiner.pool.close();
    const pool = this.#poolOf({ ...this.rig, game: withoutExcusedLines(this.rig.game, excuses) });
    this.#examiner = new Examiner(pool, this.shrinkMs, this.plan.options);
  }

  /** Runs a regression case, with every oracle. */
  async replay(kept: AnyCase): Promise<Sighting | undefined> {
    const checked = await this.#examiner.pool.warm((lineup) =>
      check(lineup, kept, { relations: this.rig.game.relations }),
    );
    return sightingOf(this.rig, this.#excuses, checked);
  }

  /** Runs the leader of an earlier night's group. Returns nothing if it passes; `same` is false if it now fails another way. */
  async recheck(stored: Failure): Promise<(Judged & { same: boolean }) | undefined> {
    const { pool } = this.#examiner;
    // An earlier version may have worded the symptom otherwise, so it is read again from the stored answers.
    const comparable = answersOf(stored).length === this.rig.engines.length;
    const symptoms = [
      stored.symptom,
      ...(comparable ? compare(this.rig, stored.case, answersOf(stored)) : []).map(({ symptom }) => symptom),
    ];
    const outcomes = await checkFresh(
      pool,
      stored.case,
      { relations: this.rig.game.relations },
      stored.verdict === "flaky" ? FLAKY_REPLAYS : 1,
    );
    const failures = outcomes.flatMap((outcome) => sightingOf(this.rig, this.#excuses, outcome)?.failure ?? []);
    const same = [...failures, ...outcomes[0].failures].find(({ symptom }) => symptoms.includes(symptom));
    const failure = same ?? failures[0];
    return failure && { ...(await judge(this.#examiner, this.#excuses, failure, {})), same: same !== undefined };
  }

  async queue(seeds: number[]): Promise<void> {
    await this.warmUp();
    this.#sweeper?.queue(seeds);
  }

  async take(most: number): Promise<Batch> {
    await this.warmUp();
    return (this.#sweeper as Sweeper).take(most);
  }

  async finishSweep(): Promise<Failure | undefined> {
    const stray = await this.#sweeper?.finish();
    this.#sweeper?.close();
    return stray;
  }

  /** `earlier` has the seeds or cases that ran before it. The best case so far is kept in the file `keepAt`. */
  judge(failure: Failure, earlier: (number | AnyCase)[], keepAt?: string): Promise<Judged> {
    let keptAt = performance.now();
    const onSmaller = (best: Failure): void => {
      if (keepAt === undefined || performance.now() - keptAt < KEEP_EVERY_MS) return;
      keptAt = performance.now();
      writeCase(keepAt, best.case);
    };
    return judge(this.#examiner, this.#excuses, failure, { earlier: () => this.#casesOf(earlier), onSmaller });
  }

  /** Returns the diagnosis of a group, and its leader with what the engines wrote to standard error. */
  async diagnose(members: Failure[], withSuspects: boolean): Promise<{ leader: Failure; diagnosis: Diagnosis }> {
    const { pool } = this.#examiner;
    const [first] = members;
    const lacksStderr = first.verdict === "diverge" && first.a.stderr === undefined;
    const leader = (lacksStderr ? await repeatsAlone(pool, first) : undefined) ?? first;
    const diagnosis = await diagnose(pool, leader);
    if (withSuspects) diagnosis.suspects = await suspectsOf(this.#examiner, members, diagnosis.blame?.engine);
    return { leader, diagnosis };
  }

  async close(): Promise<void> {
    this.#sweeper?.close();
    for (const pool of this.#pools) pool.close();
  }

  #poolOf(rig: Rig): Pool {
    const pool = new Pool(rig);
    this.#pools.push(pool);
    return pool;
  }

  #casesOf(earlier: (number | AnyCase)[]): Promise<AnyCase[]> {
    return this.#examiner.pool.warm(async (lineup) => {
      const cases: AnyCase[] = [];
      for (const one of earlier) {
        const { setup, script } =
          typeof one === "number" ? await lineup.withMoves(caseOf(this.rig.game, one, optionsAt(one, this.plan))) : one;
        cases.push({ setup, script });
      }
      return cases;
    });
  }
}
