import type { AnyCase } from "../core/case.js";
import { type Failure, framesOf } from "../core/failure.js";
import type { LoadedGame, ShrinkPass } from "../core/game.js";
import { inHook } from "../core/hooks.js";
import { drawsOf } from "./passes.js";
import { bySize, sizeOf, textOf } from "./size.js";

/** What a round of shrinking keeps, and what it is after. */
export interface Aim {
  passes: readonly ShrinkPass<unknown>[];
  /** Whether a candidate's failure is still the one being shrunk. */
  keeps(best: Failure, found: Failure): boolean;
  /** Lowered before the size is. With it, candidates that are no smaller are tried too. */
  burden?(failure: Failure): number[];
}

export interface ShrinkOptions {
  /** Runs a candidate, and returns its failures. */
  attempt(candidate: AnyCase): Promise<Failure[]>;
  /** How many candidates to have under way at once. It changes the speed, never the result. */
  width: number;
  onSmaller?(best: Failure): void;
}

/** A candidate that lightens the burden may be this much longer, in characters. */
const MOST_GROWTH = 400;

interface Measured {
  case: AnyCase;
  text: string;
  size: number[];
}

/** Runs passes until none helps. `best` is the smallest failure so far, and stays valid if the work is cut short. */
export class Shrinker {
  /** Set it to end the work after the candidates that are under way. */
  stopped = false;
  #error: unknown;
  readonly #outcomes = new Map<string, Promise<Failure[]>>();

  constructor(
    private readonly game: Pick<LoadedGame, "parts">,
    public best: Failure,
    private readonly options: ShrinkOptions,
  ) {}

  async run(aim: Aim): Promise<void> {
    const { passes } = aim;
    // It ends when every pass in turn has found nothing more.
    for (let i = 0, idle = 0; idle < passes.length && !this.stopped; i = (i + 1) % passes.length) {
      const before = this.best;
      await this.#runPass(passes[i], aim);
      idle = this.best === before ? idle + 1 : 0;
    }
    if (this.#error) throw this.#error;
  }

  /** The failures of the cases that these passes offer for the best one. */
  async failuresNear(passes: readonly ShrinkPass<unknown>[]): Promise<Failure[]> {
    const trace = { case: this.best.case, frames: framesOf(this.best) };
    const candidates = this.#inHook(() => passes.flatMap((pass) => [...pass(trace)]));
    return (await Promise.all(candidates.map((candidate) => this.#attempt(this.#measured(candidate))))).flat();
  }

  async #runPass(pass: ShrinkPass<unknown>, aim: Aim): Promise<void> {
    for (let start: number | undefined = 0; start !== undefined; ) {
      const { case: whole, index } = this.best;
      if (index !== undefined && index < whole.script.length)
        await this.#improve([{ ...whole, script: whole.script.slice(0, index) }], 0, aim);
      const trace = { case: this.best.case, frames: framesOf(this.best) };
      start = await this.#improve(
        this.#inHook(() => pass(trace)),
        start,
        aim,
      );
    }
  }

  /** Returns the index of the first candidate, from `start` on, that is better and still fails. */
  async #improve(candidates: Iterable<AnyCase>, start: number, aim: Aim): Promise<number | undefined> {
    const best = this.#measured(this.best.case);
    const burden = aim.burden?.(this.best) ?? [];
    const open: { index: number; smaller: boolean; failures: Promise<Failure[]> }[] = [];
    const iterator = this.#inHook(() => candidates[Symbol.iterator]());
    for (let index = 0, more = true; !this.stopped && (more || open.length > 0); ) {
      if (more && open.length < this.options.width) {
        const next = this.#inHook(() => iterator.next());
        more = !next.done;
        if (next.done || index++ < start) continue;
        const candidate = this.#measured(next.value);
        // Among cases of one size the first in text order wins, so that findings of one bug end alike.
        const smaller = (bySize(candidate.size, best.size) || (candidate.text < best.text ? -1 : 1)) < 0;
        const worthTrying = smaller || (aim.burden && candidate.text.length <= best.text.length + MOST_GROWTH);
        if (worthTrying) open.push({ index: index - 1, smaller, failures: this.#attempt(candidate) });
        continue;
      }
      const [oldest] = open.splice(0, 1);
      const found = (await oldest.failures).findLast((failure) => aim.keeps(this.best, failure));
      if (this.stopped || !found || (bySize(aim.burden?.(found) ?? [], burden) || (oldest.smaller ? -1 : 1)) > 0)
        continue;
      this.best = found;
      this.options.onSmaller?.(found);
      return oldest.index;
    }
    return undefined;
  }

  #measured(measured: AnyCase): Measured {
    const text = textOf(measured);
    if (measured.origin?.draws === undefined) return { case: measured, text, size: sizeOf(this.game, measured, text) };
    // A negative draw counts as a little further from the simplest than its positive twin.
    const distances = drawsOf(measured).map((draw) => 2 * Math.abs(draw) + Number(draw < 0));
    return { case: measured, text, size: [measured.script.length, distances.length, ...distances] };
  }

  async #attempt({ case: candidate, text }: Measured): Promise<Failure[]> {
    const outcome = this.#outcomes.get(text) ?? this.options.attempt(candidate);
    this.#outcomes.set(text, outcome);
    // Its turn to be awaited may never come, so an error ends the work from here.
    const failures = await outcome.catch((error) => {
      this.#error ??= error;
      this.stopped = true;
      return [];
    });
    return failures.map((failure) =>
      failure.case.origin?.source === candidate.origin?.source ? { ...failure, case: candidate } : failure,
    );
  }

  #inHook<T>(call: () => T): T {
    return inHook("shrink pass", this.best.case.origin?.seed, call);
  }
}
