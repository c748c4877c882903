import type { AnyCase, Trace } from "../core/case.js";
import { type Failure, framesOf } from "../core/failure.js";
import type { LoadedGame } from "../core/game.js";
import { inHook } from "../core/hooks.js";
import { bySimplicity } from "../core/simpler-numbers.js";
import type { Attempts, Offer } from "./attempts.js";
import { bySize, drawsOf, sizeOf, textOf } from "./size.js";

/** A simpler case, or a function that makes it only if it is to be tried. The function may find that there is none. */
export type Candidate = AnyCase | (() => AnyCase | undefined);
export type Pass = (trace: Trace<unknown>) => Iterable<Candidate>;

/** What a round of shrinking keeps, and what it is after. */
export interface Aim {
  passes: readonly Pass[];
  /** Whether a candidate's failure is still the one being shrunk. */
  keeps(best: Failure, found: Failure): boolean;
  /** Lowered before the size is. With it, candidates that are no smaller are tried too. */
  burden?(failure: Failure): number[];
  /** The round ends once this much work has been charged. */
  until?: number;
}

/** A candidate that lightens the burden may be this much longer, in characters. */
const MOST_GROWTH = 400;
/** A pass that has used this share of the bound without a gain gives way to the next one. */
const MOST_IDLE_SHARE = 0.2;
/** Passing over a candidate that a pass has made costs this share of the best case's length. */
const SKIP_SHARE = 0.02;
/** Candidates that are passed over are charged with the next one that is run, or once they have cost this much. */
const MOST_UNCHARGED = 100_000;
/** A candidate in one place may gain a little for ever, as by taking 2 from a number. The pass moves on after this many. */
const MOST_REPEATS = 16;

type Measured = { text: string; size: number[]; draws: number[] };
type Ranked = Offer & { index: number; smaller?: boolean };

/** Yields the candidates that a pass offers for a failure. What the pass throws is the game's error. */
export function* candidatesOf(pass: Pass, failure: Failure): Generator<Candidate> {
  const inPass = <T>(call: () => T): T => inHook("shrink pass", failure.case.origin, call);
  const offered = inPass(() => pass({ case: failure.case, frames: framesOf(failure) })[Symbol.iterator]());
  for (let next = inPass(() => offered.next()); !next.done; next = inPass(() => offered.next())) yield next.value;
}

/** The cases that all these passes offer for a failure, made one at a time. */
export function* casesNear(passes: readonly Pass[], failure: Failure): Generator<AnyCase> {
  for (const pass of passes) {
    for (const candidate of candidatesOf(pass, failure)) {
      const made = typeof candidate === "function" ? candidate() : candidate;
      if (made) yield made;
    }
  }
}

/** Runs passes until none helps. `best` is the smallest failure so far, and stays valid if the work is cut short. */
export class Shrinker {
  /** Whether a pass gave way before its last candidate, since the last gain. */
  gaveWay = false;

  constructor(
    private readonly game: Pick<LoadedGame, "parts">,
    public best: Failure,
    private readonly attempts: Attempts,
    private readonly onSmaller?: (best: Failure) => void,
  ) {}

  take(failure: Failure): void {
    this.best = failure;
    this.gaveWay = false;
    this.onSmaller?.(failure);
  }

  async run(aim: Aim): Promise<void> {
    const { passes, until = Number.POSITIVE_INFINITY } = aim;
    for (let i = 0, idle = 0; idle < passes.length && this.attempts.charged <= until; i = (i + 1) % passes.length) {
      const before = this.best;
      // After a gain, the pass goes on from the same place among its new candidates.
      for (let start: number | undefined = 0, repeats = 0; start !== undefined; ) {
        const { case: whole, index } = this.best;
        if (index !== undefined && index < whole.script.length)
          await this.#improve([{ ...whole, script: whole.script.slice(0, index) }], 0, aim);
        const next: number | undefined = await this.#improve(candidatesOf(passes[i], this.best), start, aim);
        repeats = next === start ? repeats + 1 : 0;
        start = next !== undefined && repeats >= MOST_REPEATS ? next + 1 : next;
      }
      idle = this.best === before ? idle + 1 : 0;
    }
  }

  /** Returns the index of the first candidate, from `start` on, that is better and still fails. */
  async #improve(candidates: Iterable<Candidate>, start: number, aim: Aim): Promise<number | undefined> {
    const { attempts, best } = this;
    const burden = aim.burden?.(best) ?? [];
    const idleAt = attempts.charged + MOST_IDLE_SHARE * attempts.options.mostWork;
    const givesWayAt = Math.min(idleAt, aim.until ?? idleAt);
    for await (const [offer, failures] of attempts.inOrder(this.#offers(candidates, start, aim))) {
      const found = failures.findLast((failure) => aim.keeps(best, failure));
      if (found && (bySize(aim.burden?.(found) ?? [], burden) || (offer.smaller ? -1 : 1)) < 0) {
        this.take(found);
        return offer.index;
      }
      this.gaveWay ||= attempts.charged > givesWayAt;
      if (attempts.charged > givesWayAt) break;
    }
    return undefined;
  }

  *#offers(candidates: Iterable<Candidate>, start: number, aim: Aim): Generator<Ranked> {
    const best = this.#measured(this.best.case);
    let [index, cost] = [-1, 0];
    for (const candidate of candidates) {
      const isLazy = typeof candidate === "function";
      const made = ++index < start ? undefined : isLazy ? candidate() : candidate;
      const measured = made ? this.#measured(made) : best;
      const { text } = measured;
      cost += text.length * (index >= start ? 1 : isLazy ? 0 : SKIP_SHARE);
      const smaller = made && isSmaller(measured, best);
      const worthTrying = smaller || (made && aim.burden && text.length <= best.text.length + MOST_GROWTH);
      if (!worthTrying && cost < MOST_UNCHARGED) continue;
      yield { case: worthTrying ? made : undefined, text, cost, index, smaller };
      cost = 0;
    }
  }

  #measured(measured: AnyCase): Measured {
    const [text, draws] = [textOf(measured), drawsOf(measured)];
    const isDrawn = measured.origin?.draws !== undefined;
    return { text, draws, size: isDrawn ? [measured.script.length, draws.length] : sizeOf(this.game, measured, text) };
  }
}

/** Among cases of one size the first in text order wins, so that findings of one bug end alike. */
function isSmaller(first: Measured, second: Measured): boolean {
  const at = first.draws.findIndex((draw, i) => !Object.is(draw, second.draws[i]));
  const order = bySize(first.size, second.size) || (at < 0 ? 0 : bySimplicity(first.draws[at], second.draws[at] ?? 0));
  return order === 0 ? first.text < second.text : order < 0;
}
