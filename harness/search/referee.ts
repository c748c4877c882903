/** Gives the verdict on an edited case. The instrumented engines only say which cases to look at. */
import type { AnyCase } from "../core/case.js";
import type { Failure } from "../core/failure.js";
import { SEARCHED } from "../core/search.js";
import { inputsOnly } from "../core/written.js";
import type { Lineup } from "../engines/lineup.js";
import type { Pool } from "../engines/pool.js";
import { check, type Outcome } from "../findings/check.js";
import { type Excuses, type Sighting, sight } from "../findings/known.js";
import { straysOf } from "../findings/probe.js";
import { idOf } from "./corpus.js";
import { type Scout, withScout } from "./scout.js";

/** A flaky case seldom ends the same way this many times on both sorts of engine. A hang costs a whole timeout each time. */
const STEADY_TIMES = { usual: 10, hang: 2 };

/** The failures that one set of processes showed. Each may need the cases that they ran before it, which end `at` a place in `ran`. */
export interface Found {
  ran: AnyCase[];
  failures: { name: string; sighting: Sighting; at: number }[];
}

export class Referee {
  /** How many cases failed only while the engines were instrumented. */
  artefacts = 0;
  /** How often it has needed new processes. */
  restarts = 0;
  readonly #onPlain: Found = { ran: [], failures: [] };
  readonly #onTraced: Found = { ran: [], failures: [] };
  #last: Outcome | undefined;

  constructor(
    private readonly pool: Pool,
    private readonly excuses: Excuses,
    private readonly scout: Scout,
    /** The engines as they are. */
    private readonly plain: Lineup,
  ) {}

  get found(): Found[] {
    return [this.#onPlain, this.#onTraced].filter(({ failures }) => failures.length > 0);
  }

  /** Each case that the scout has run, in order. */
  note(traced: Outcome): void {
    this.#onTraced.ran.push(inputsOnly(traced.case));
    this.#last = traced;
  }

  /** For a case that has failed, or that is to be kept. */
  async judge(traced: Outcome): Promise<void> {
    const { pool } = this;
    const [{ case: edit, failures }, { relations }] = [traced, pool.rig.game];
    const times = failures.length === 0 ? 1 : STEADY_TIMES[failures[0].verdict === "hang" ? "hang" : "usual"];
    for (let left = times; left > 0; left--) {
      const plain = await check(pool.rig, this.plain, edit, { relations });
      this.#onPlain.ran.push(inputsOnly(edit));
      if (plain.failures.length > 0) return this.#report(plain.failures, this.#onPlain);
    }
    if (failures.length === 0) return;
    this.restarts++;
    const isSteady = await withScout(pool, this.scout.untraced, async (scout) => {
      for (let left = times; left > 0; left--)
        if ((await scout.run(edit, relations)).failures.length === 0) return false;
      return true;
    });
    if (isSteady) this.artefacts++;
    else await this.#report(failures, this.#onTraced);
  }

  /** Ends the engines' input. What a case has left under way may fail only now. */
  async finish(): Promise<void> {
    const [last, farewells] = [this.#last, await this.scout.lineup.finish()];
    const strays = last ? straysOf(this.pool.rig, last, farewells) : [];
    if (strays.length > 0) await this.#report(strays, this.#onTraced, "-after");
  }

  async #report(failures: Failure[], found: Found, ending = ""): Promise<void> {
    const name = SEARCHED.guided + idOf(failures[0].case) + ending;
    found.failures.push({ name, sighting: await sight(this.pool, this.excuses, failures), at: found.ran.length - 1 });
  }
}
