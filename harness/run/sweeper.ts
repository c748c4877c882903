import type { Reply } from "../core/case.js";
import type { Failure } from "../core/failure.js";
import { inHook } from "../core/hooks.js";
import { hasDrawn } from "../core/make.js";
import { noSubstance, type Substance } from "../core/substance.js";
import { Counter, type Counts } from "../core/tally.js";
import { nowMs } from "../core/timers.js";
import { type Gap, gapIn, widest } from "../core/tolerance.js";
import { Lineup } from "../engines/lineup.js";
import type { Pool } from "../engines/pool.js";
import type { Rig } from "../engines/rig.js";
import { inOrder } from "../engines/stopping.js";
import type { Outcome } from "../findings/check.js";
import { normalized } from "../findings/differences.js";
import { type Excuses, firstFailure, linesCovering, type Sighting, sight } from "../findings/known.js";
import { checkRecipe, probeOn, straysOf } from "../findings/probe.js";
import type { Planned } from "./sources.js";
import { weigh } from "./weigh.js";

/** Enough to keep an engine busy while the other is held up by a costly case. */
const CASES_AHEAD = 48;
/** A batch ends after this long, so that progress shows and the time limit holds with slow engines. A usual lot is shorter. */
const BATCH_MS = 350;

/** Cases in a row that have a verdict. Only the last can have failed, or be a stored case that was discarded. */
export interface Batch extends Record<"compared" | "hollow" | "discarded" | "work", number> {
  /** How many of those compared are edge cases. `hollow` and `discarded` leave them out. */
  edges: number;
  edgesDiscarded: number;
  reached: Counts;
  substance: Substance;
  /** Whether the game has been seen to draw on `random`. */
  hasDrawn?: boolean;
  gap?: Gap;
  sighting?: Sighting;
}

export const emptyBatch = (): Batch => ({
  compared: 0,
  edges: 0,
  edgesDiscarded: 0,
  hollow: 0,
  discarded: 0,
  work: 0,
  reached: new Map(),
  substance: noSubstance(),
});

/** A job's half of a sweep. It makes and checks the cases of its lots in one set of processes, many at once. */
export class Sweeper {
  #lineup: Lineup | undefined;
  /** Settles when the latest lot has started all its cases, so that the engines get every lot in order. */
  #started: Promise<void> = Promise.resolve();
  #endedAt = 0;
  #last: Outcome | undefined;

  constructor(private readonly rig: Rig) {}

  start(): Lineup {
    this.#lineup ??= new Lineup(this.rig);
    return this.#lineup;
  }

  close(): void {
    this.#lineup?.close();
    [this.#lineup, this.#last] = [undefined, undefined];
  }

  /** Tells the verdicts in order, up to any error. Returns how many milliseconds the lot took. The pool serves the excuses. */
  async sweep(cases: Planned[], pool: Pool, excuses: Excuses, tell: (batch: Batch) => void): Promise<number> {
    const [rig, lineup] = [this.rig, this.start()];
    const probe = probeOn(pool.rig, lineup);
    const turn = this.#started;
    let letNextStart = (): void => {};
    this.#started = new Promise((resolve) => (letNextStart = resolve));
    await turn;
    const start = (planned: Planned): Promise<Outcome> => {
      if (planned === cases.at(-1)) letNextStart();
      return checkRecipe(rig, planned, probe, lineup.pickMoves);
    };
    // Engines in this thread cannot work ahead, and waiting cases would only burden the garbage collector.
    const ahead = rig.engines.every(({ inline }) => inline !== undefined) ? 1 : CASES_AHEAD;
    const startedAt = nowMs();
    let [batch, counter, toldAt] = [emptyBatch(), new Counter(), startedAt];
    const tellBatch = (): void => {
      tell(Object.assign(batch, { reached: counter.counts }));
      [batch, counter, toldAt] = [emptyBatch(), new Counter(), nowMs()];
    };
    try {
      for await (const [planned, outcome] of inOrder(cases, start, () => ahead)) {
        const { failures } = outcome;
        const sighting =
          failures.length > 0 ? await sight(pool, excuses, failures) : firstFailure(rig, excuses, outcome);
        if (sighting) sighting.covered = [...(sighting.covered ?? []), ...linesCovering(rig, excuses, outcome)];
        if ("seed" in planned.recipe && !sighting) this.#observe(counter, outcome);
        this.#add(batch, planned, outcome, sighting, !outcome.discarded && weigh(pool.rig, outcome, batch.substance));
        const isTold = sighting || (outcome.discarded && "case" in planned.recipe);
        if (isTold || nowMs() - toldAt >= BATCH_MS) tellBatch();
      }
    } finally {
      letNextStart();
      if (batch.compared > 0) tellBatch();
    }
    const busySince = Math.max(startedAt, this.#endedAt);
    this.#endedAt = nowMs();
    return this.#endedAt - busySince;
  }

  /** Ends the engines' input, and returns the failure of the last case if one of them wrote after its last reply. */
  async finish(): Promise<Failure | undefined> {
    const [last, lineup] = [this.#last, this.start()];
    const farewells = await lineup.finish().finally(() => this.close());
    return last && straysOf(this.rig, last, farewells)[0];
  }

  #observe(counter: Counter, { case: checked, answers, discarded }: Outcome): void {
    const { reach } = this.rig.game;
    if (reach && !discarded)
      inHook("reach", checked.origin, () => counter.add(reach.observe(checked, answers[0] as Reply)));
  }

  #add(
    batch: Batch,
    { recipe }: Planned,
    outcome: Outcome,
    sighting: Sighting | undefined,
    hasSubstance: boolean,
  ): void {
    const { case: checked, answers, failures, discarded, work } = outcome;
    const { game } = this.rig;
    // After a crash, or a failure at the very start, no frame has agreed.
    const own = failures.find((failure) => failure.case === checked && !failure.verdict.startsWith("broken"));
    const differsInKnownLines = sighting && failures.length === 0;
    const hollow = own ? !own.index : !hasSubstance && !differsInKnownLines;
    if ("seed" in recipe && recipe.edge) {
      batch.edges++;
      if (discarded) batch.edgesDiscarded++;
    } else if (discarded || hollow) batch[discarded ? "discarded" : "hollow"]++;
    batch.compared++;
    batch.work += work;
    batch.hasDrawn = hasDrawn(game);
    if (!discarded && game.tolerance)
      batch.gap = widest(
        batch.gap,
        gapIn(game, [...answers, ...(checked.expect ? [checked.expect] : [])], (frame) =>
          normalized(game, frame, checked.origin),
        ),
      );
    batch.sighting = sighting;
    this.#last = outcome;
  }
}
