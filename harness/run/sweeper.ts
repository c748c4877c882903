import { setImmediate as nextTurn } from "node:timers/promises";
import type { Answer, Reply } from "../core/case.js";
import type { Failure, KnownDivergence } from "../core/failure.js";
import { THREW } from "../core/function-engine.js";
import { inHook } from "../core/hooks.js";
import { addToTally, type Tally } from "../core/tally.js";
import { CLOSED } from "../engines/engine.js";
import { Lineup } from "../engines/lineup.js";
import type { Rig } from "../engines/rig.js";
import type { Outcome } from "../findings/check.js";
import { type Sighting, sightingOf, withoutKnownLines } from "../findings/known.js";
import { checkRecipe, type Probe, probeOn, straysOf } from "../findings/probe.js";
import type { Planned } from "./sources.js";

/** Enough to keep an engine busy while the other is held up by a costly case. */
const CASES_AHEAD = 48;
/** Large cases are started fewer at a time, and wait while failures are held, so that neither passes this much work. */
const WORK_AHEAD = 20_000_000;
/** A batch ends after this long, so that progress shows and the time limit holds with slow engines. */
const BATCH_MS = 200;

/** Cases in a row that have a verdict. Only the last can have failed. */
export interface Batch {
  compared: number;
  hollow: number;
  discarded: number;
  work: number;
  tally: Tally;
  sighting?: Sighting;
}

interface Slot {
  planned: Planned;
  done?: Omit<Batch, "compared"> | { error: unknown };
}

/** A job's half of a sweep. It makes and checks the cases that it is given, many at once, and hands out their verdicts in order. */
export class Sweeper {
  readonly #lineup: Lineup;
  readonly #slots: Slot[] = [];
  #known: readonly KnownDivergence[] = [];
  #probe: Probe;
  #started = 0;
  #underWay = 0;
  /** The work of the failures that wait to be taken, and the mean work of recent cases. */
  #held = 0;
  #usualWork = WORK_AHEAD / 4;
  #wake: (() => void) | undefined;
  #last: Outcome | undefined;
  #closed = false;

  constructor(private readonly rig: Rig) {
    this.#lineup = new Lineup(rig);
    this.#probe = probeOn(rig, this.#lineup);
  }

  queue(cases: readonly Planned[], known: readonly KnownDivergence[]): void {
    this.#known = known;
    this.#probe = probeOn({ ...this.rig, game: withoutKnownLines(this.rig.game, known) }, this.#lineup);
    for (const planned of cases) this.#slots.push({ planned });
    this.#pump();
  }

  /** Returns the verdicts of the next cases: at least one, at most `most`, and none after a failure. */
  async take(most: number): Promise<Batch> {
    // The verdicts may all be ready, and timers and signals must still get their turn.
    await nextTurn();
    const endsAt = performance.now() + BATCH_MS;
    const batch: Batch = { compared: 0, hollow: 0, discarded: 0, work: 0, tally: {} };
    while (batch.compared < most && !batch.sighting) {
      if (this.#closed) throw CLOSED;
      const { done } = this.#slots[batch.compared];
      const mayEnd = batch.compared > 0;
      if (mayEnd && (done ? "error" in done : performance.now() >= endsAt)) break;
      if (!done) {
        await this.#nextVerdict(mayEnd ? endsAt - performance.now() : undefined);
        continue;
      }
      if ("error" in done) throw done.error;
      batch.compared++;
      for (const field of ["hollow", "discarded", "work"] as const) batch[field] += done[field];
      for (const key in done.tally) batch.tally[key] = (batch.tally[key] ?? 0) + done.tally[key];
      batch.sighting = done.sighting;
      if (done.sighting) this.#held -= done.work;
    }
    this.#slots.splice(0, batch.compared);
    this.#started -= batch.compared;
    this.#pump();
    return batch;
  }

  /** Ends the engines' input, and returns the failure of the last case if one of them wrote after its last reply. */
  async finish(): Promise<Failure | undefined> {
    return this.#last && straysOf(this.rig, this.#last, await this.#lineup.finish())[0];
  }

  close(): void {
    this.#closed = true;
    this.#lineup.close();
    this.#wake?.();
  }

  #nextVerdict(mostMs?: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    return new Promise<void>((resolve) => {
      this.#wake = resolve;
      if (mostMs !== undefined) timer = setTimeout(resolve, mostMs);
    }).finally(() => clearTimeout(timer));
  }

  #pump(): void {
    const window = Math.min(CASES_AHEAD, Math.ceil(WORK_AHEAD / this.#usualWork));
    // Half a window is started at a time, so that one write carries many requests.
    if (this.#underWay > window / 2 || this.#held > WORK_AHEAD) return;
    while (this.#underWay < window && this.#started < this.#slots.length && !this.#closed) {
      this.#underWay++;
      void this.#fill(this.#slots[this.#started++]);
    }
  }

  async #fill(slot: Slot): Promise<void> {
    try {
      const { recipe, relations, tally: counts } = slot.planned;
      const outcome = await checkRecipe(this.rig, recipe, relations, this.#probe, this.#lineup.pickMoves);
      const { answers, discarded = false, work } = outcome;
      const sighting = sightingOf(this.rig, this.#known, outcome);
      const { reach } = this.rig.game;
      const tally: Tally = {};
      if (reach && counts && !sighting && !discarded)
        addToTally(
          tally,
          inHook("reach", outcome.case.origin?.seed, () => reach.observe(outcome.case, answers[0] as Reply)),
        );
      // After a crash, or a failure at the very start, no frame has agreed.
      const hollow =
        !discarded && (sighting ? !sighting.failure.index && outcome.failures.length > 0 : isHollow(answers[0]));
      slot.done = { hollow: Number(hollow), discarded: Number(discarded), work, tally, sighting };
      this.#usualWork = (this.#usualWork + work) / 2;
      if (sighting) this.#held += work;
      this.#last = outcome;
    } catch (error) {
      slot.done = { error };
    }
    this.#underWay--;
    this.#wake?.();
    this.#pump();
  }
}

/** Whether agreeing on this answer says nothing of the engines: it is a refusal, or every frame is empty or threw. */
function isHollow(answer: Answer): boolean {
  if (!("frames" in answer)) return true;
  const { frames } = answer;
  return (
    frames.every((frame) => frame === "") ||
    frames.slice(frames.length > 1 ? 1 : 0).every((frame) => frame.startsWith(THREW))
  );
}
