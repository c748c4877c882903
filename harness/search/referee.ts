/** Gives the verdict on an edited case. The instrumented engines only say which cases to look at. */
import type { AnyCase } from "../core/case.js";
import type { Failure } from "../core/failure.js";
import { SEARCHED } from "../core/search.js";
import { inputsOnly } from "../core/written.js";
import { type Lineup, WORK } from "../engines/lineup.js";
import type { Pool } from "../engines/pool.js";
import { check, type Outcome } from "../findings/check.js";
import { MEMORY_CASES } from "../findings/confirm.js";
import { type Excuses, type Sighting, sight } from "../findings/known.js";
import { straysOf } from "../findings/probe.js";
import { idOf } from "./corpus.js";
import { type Scout, withScout } from "./scout.js";

/** A flaky case seldom ends the same way this many times on both sorts of engine. A hang costs a whole timeout each time. */
const STEADY_TIMES = { usual: 10, hang: 2 };

export interface Found {
  name: string;
  sighting: Sighting;
  /** What the processes ran before a case that does not fail alone. */
  earlier?: AnyCase[];
}

export class Referee {
  readonly found: Found[] = [];
  /** How many cases failed only while the engines were instrumented. */
  artefacts = 0;
  /** What new processes have cost. */
  work = 0;
  readonly #history: Outcome[] = [];

  constructor(
    private readonly pool: Pool,
    private readonly excuses: Excuses,
    private readonly scout: Scout,
    /** The engines as they are. */
    private readonly plain: Lineup,
  ) {}

  /** Each case that the scout has run, in order. */
  note(traced: Outcome): void {
    if (this.#history.push(traced) > 2 * MEMORY_CASES) this.#history.splice(0, MEMORY_CASES);
  }

  /** For a case that has failed, or that is to be kept. */
  async judge(traced: Outcome): Promise<void> {
    const { pool } = this;
    const [{ case: edit, failures }, { relations }] = [traced, pool.rig.game];
    const times = failures.length === 0 ? 1 : STEADY_TIMES[failures[0].verdict === "hang" ? "hang" : "usual"];
    for (let left = times; left > 0; left--) {
      const plain = await check(pool.rig, this.plain, edit, { relations });
      if (plain.failures.length > 0) return this.#report(plain.failures, false);
    }
    if (failures.length === 0) return;
    this.work += WORK.crash;
    const isSteady = await withScout(pool, this.scout.untraced, async (scout) => {
      for (let left = times; left > 0; left--)
        if ((await scout.run(edit, relations)).failures.length === 0) return false;
      return true;
    });
    if (isSteady) this.artefacts++;
    else await this.#report(failures, true);
  }

  /** Ends the engines' input. What a case has left under way may fail only now. */
  async finish(): Promise<void> {
    const [last, farewells] = [this.#history.at(-1), await this.scout.lineup.finish()];
    const strays = last ? straysOf(this.pool.rig, last, farewells) : [];
    if (strays.length > 0) await this.#report(strays, true, "-after");
  }

  async #report(failures: Failure[], needsEarlier: boolean, ending = ""): Promise<void> {
    const earlier = this.#history.slice(-MEMORY_CASES - 1, -1);
    this.found.push({
      name: SEARCHED.guided + idOf(failures[0].case) + ending,
      sighting: await sight(this.pool, this.excuses, failures),
      earlier: needsEarlier ? earlier.map((one) => inputsOnly(one.case)) : undefined,
    });
  }
}
