import { setImmediate as nextTurn } from "node:timers/promises";
import type { Answer, Reply } from "../core/case.js";
import { type Excuse, type Failure, isFault } from "../core/failure.js";
import { THREW } from "../core/function-engine.js";
import type { GenerateOptions } from "../core/game.js";
import { caseOf } from "../core/generate.js";
import { inHook } from "../core/hooks.js";
import { addToTally, type Tally } from "../core/tally.js";
import { Lineup } from "../engines/lineup.js";
import type { Rig } from "../engines/rig.js";
import { type Checked, check } from "../findings/check.js";
import { compare } from "../findings/compare.js";
import { reasonByLines, reasonByMatch, withoutExcusedLines } from "../findings/excuse.js";

/** Enough to keep an engine busy while the other is held up by a costly case. */
const CASES_AHEAD = 48;
/** A batch ends after this long, so that progress shows and the time limit holds with slow engines. */
const BATCH_MS = 200;
/** While mechanics are avoided, one seed in so many still has them. A prime, so that every shard has its share. */
export const UNAVOIDED_EVERY = 11;

export interface SweepPlan {
  options: GenerateOptions;
  relationsEvery: number;
  /** The reach of one seed in so many is counted; 0 for none. */
  tallyEvery: number;
  /** The mechanics that most seeds are left with while some are avoided. */
  narrowed?: readonly string[];
}

/** A failure as a sweep first saw it. */
export interface Sighting {
  failure: Failure;
  /** The reason, if patterns alone excuse the whole case. */
  known?: string;
}

/** Seeds in a row that have a verdict. Only the last can have failed. */
export interface Batch {
  compared: number;
  hollow: number;
  discarded: number;
  work: number;
  tally: Tally;
  sighting?: Sighting;
}

export function optionsAt(seed: number, { options, narrowed }: SweepPlan): GenerateOptions {
  return narrowed && seed % UNAVOIDED_EVERY !== 0 ? { ...options, mechanics: narrowed } : options;
}

export async function checkSeed(lineup: Lineup, seed: number, plan: SweepPlan): Promise<Checked> {
  const { game, engines } = lineup.rig;
  const unplayed = caseOf(game, seed, optionsAt(seed, plan));
  const generated = unplayed.moves === undefined ? unplayed : await lineup.withMoves(unplayed);
  const relations = plan.relationsEvery > 0 && seed % plan.relationsEvery === 0 ? game.relations : [];
  const inBatch = check(lineup, generated, { relations });
  const { route } = game;
  if (!route || seed % route.every !== 0 || !engines.every(({ program }) => program)) return inBatch;
  const adapted = { ...inHook("route", seed, () => route.adapt(generated)), via: route.name };
  const [checked, onRoute] = await Promise.all([inBatch, check(lineup, adapted)]);
  return checked.failures.length > 0 ? checked : { ...checked, failures: onRoute.failures };
}

/** `rig` has the game as it is. The case was checked without the lines that are excused. */
export function sightingOf(rig: Rig, excuses: readonly Excuse[], checked: Checked): Sighting | undefined {
  const [failure] = checked.failures;
  if (failure) {
    const reasons = checked.failures.map((one) => (isFault(one) ? undefined : reasonByMatch(excuses, one)));
    return { failure, known: reasons.every(Boolean) ? reasons[0] : undefined };
  }
  const [excused] = excuses.length === 0 || checked.discarded ? [] : compare(rig, checked.case, checked.answers);
  return excused && { failure: excused, known: reasonByLines(excuses, excused) };
}

/** Agreeing on such an answer says nothing of the engines. */
function isHollow(answer: Answer): boolean {
  if (!("frames" in answer)) return true;
  const { frames } = answer;
  return (
    frames.every((frame) => frame === "") ||
    frames.slice(frames.length > 1 ? 1 : 0).every((frame) => frame.startsWith(THREW))
  );
}

interface Slot {
  seed: number;
  outcome?: Omit<Batch, "compared" | "tally"> | { error: unknown };
  tally?: Tally;
}

/** Generates, sends, compares and checks the seeds that it is given, many at once, and hands out their outcomes in order. */
export class Sweeper {
  readonly #lineup: Lineup;
  readonly #slots: Slot[] = [];
  #started = 0;
  #underWay = 0;
  #wake: (() => void) | undefined;
  #last: Checked | undefined;
  #closed = false;

  constructor(
    private readonly rig: Rig,
    private readonly plan: SweepPlan,
    private readonly excuses: readonly Excuse[] = [],
  ) {
    this.#lineup = new Lineup({ ...rig, game: withoutExcusedLines(rig.game, excuses) });
  }

  queue(seeds: readonly number[]): void {
    for (const seed of seeds) this.#slots.push({ seed });
    this.#pump();
  }

  /** Returns the outcome of the next seeds: at least one, at most so many, and none after a failure. */
  async take(most: number): Promise<Batch> {
    // Engines in this thread never wait for input, and timers and signals must get their turn.
    await nextTurn();
    const endsAt = performance.now() + BATCH_MS;
    const batch: Batch = { compared: 0, hollow: 0, discarded: 0, work: 0, tally: {} };
    while (batch.compared < most && !batch.sighting) {
      const { outcome, tally = {} } = this.#slots[batch.compared];
      const mayEnd = batch.compared > 0;
      if (!outcome && mayEnd && performance.now() >= endsAt) break;
      if (!outcome) {
        await this.#nextOutcome(mayEnd ? endsAt - performance.now() : undefined);
        continue;
      }
      if ("error" in outcome && mayEnd) break;
      if ("error" in outcome) throw outcome.error;
      batch.compared++;
      for (const field of ["hollow", "discarded", "work"] as const) batch[field] += outcome[field];
      for (const key in tally) batch.tally[key] = (batch.tally[key] ?? 0) + tally[key];
      batch.sighting = outcome.sighting;
    }
    this.#slots.splice(0, batch.compared);
    this.#started -= batch.compared;
    return batch;
  }

  /** Ends the engines' input. Output that comes after the last reply is a failure of the last case. */
  async finish(): Promise<Failure | undefined> {
    const farewells = this.#slots.length === 0 ? await this.#lineup.finish() : [];
    const last = this.#last;
    if (!last || !farewells.some(({ stray }) => stray)) return undefined;
    return compare(
      this.rig,
      last.case,
      last.answers.map((answer, i) => farewells[i].stray ?? answer),
    )[0];
  }

  close(): void {
    this.#closed = true;
    this.#lineup.close();
  }

  #nextOutcome(mostMs?: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    return new Promise<void>((resolve) => {
      this.#wake = resolve;
      if (mostMs !== undefined) timer = setTimeout(resolve, mostMs);
    }).finally(() => clearTimeout(timer));
  }

  #pump(): void {
    // Half a window at a time, so that one write carries many requests.
    if (this.#underWay > CASES_AHEAD / 2) return;
    while (this.#underWay < CASES_AHEAD && this.#started < this.#slots.length && !this.#closed) {
      this.#underWay++;
      void this.#fill(this.#slots[this.#started++]);
    }
  }

  async #fill(slot: Slot): Promise<void> {
    try {
      const checked = await checkSeed(this.#lineup, slot.seed, this.plan);
      const { answers, discarded = false, work } = checked;
      const sighting = sightingOf(this.rig, this.excuses, checked);
      const { reach } = this.rig.game;
      if (reach && !sighting && !discarded && slot.seed % this.plan.tallyEvery === 0) {
        slot.tally = {};
        addToTally(
          slot.tally,
          inHook("reach", slot.seed, () => reach.observe(checked.case, answers[0] as Reply)),
        );
      }
      // A failure at the very start, or a crash, has left nothing that agreed.
      const hollow =
        !discarded && (sighting ? !sighting.failure.index && checked.failures.length > 0 : isHollow(answers[0]));
      slot.outcome = { hollow: Number(hollow), discarded: Number(discarded), work, sighting };
      this.#last = checked;
    } catch (error) {
      slot.outcome = { error };
    }
    this.#underWay--;
    this.#wake?.();
    this.#pump();
  }
}
