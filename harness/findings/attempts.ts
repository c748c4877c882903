/**
 * The attempts of one shrink. Their bound is counted work, so the result is the same on any machine:
 *
 * 1. A candidate is charged when its turn comes, not when its answers arrive.
 * 2. Making a candidate costs its length, and running it costs its work, or the least charge if that is more.
 * 3. A candidate that was run before is charged only for making it.
 */
import { hash } from "node:crypto";
import type { AnyCase } from "../core/case.js";
import type { Failure } from "../core/failure.js";
import { inOrder, orAbort, pauseIfDue } from "../engines/stopping.js";
import type { Outcome } from "./check.js";
import { textOf } from "./size.js";

/** The default bound, in the units of engines/lineup.ts. It is about 40 s of SpellGrid's engines on one core. */
export const SHRINK_WORK = 200_000_000;
/** It bounds the number of runs to 10,000, for engines that are slow on small cases. */
const LEAST_CHARGE = SHRINK_WORK / 10_000;
/** Failures are remembered up to this much work, since each holds its case and its frames. */
const MOST_REMEMBERED = 20_000_000;

export class WorkSpent extends Error {}

/** A case to run, with its text. With no case, it only brings the cost of candidates that were passed over. */
export interface Offer {
  case?: AnyCase;
  text?: string;
  cost: number;
}

type Ran = Pick<Outcome, "failures" | "work"> & { key?: string };

export interface AttemptOptions {
  probe(candidate: AnyCase): Promise<Ran>;
  /** How many candidates to have under way at once. It changes the speed, never the result. */
  width: number;
  mostWork: number;
  signal: AbortSignal;
}

export class Attempts {
  /** What has been charged against `mostWork`, and what it really cost. */
  charged = 0;
  work = 0;
  readonly #outcomes = new Map<string, Promise<Ran>>();
  readonly #paid = new Set<string>();
  #remembered = 0;

  constructor(readonly options: AttemptOptions) {}

  /** Yields each offer with its failures, in order. It throws `WorkSpent` at the bound, or the signal's reason. */
  async *inOrder<T extends Offer>(offers: Iterable<T>): AsyncGenerator<[T, Failure[]]> {
    const { width, mostWork, signal } = this.options;
    const start = (offer: T): Promise<Ran> => orAbort(signal, this.#run(offer));
    for await (const [offer, { key, failures, work }] of inOrder(offers, start, () => width)) {
      await pauseIfDue();
      signal.throwIfAborted();
      if (this.charged >= mostWork) throw new WorkSpent();
      const isNew = key !== undefined && !this.#paid.has(key);
      if (isNew) this.#paid.add(key);
      this.charged += offer.cost + (isNew ? Math.max(work, LEAST_CHARGE) : 0);
      // If the caller stops here, the candidates that were started ahead have cost about as much as this one.
      const startedAhead = (width - 1) * work;
      this.work += offer.cost + (isNew ? work : 0) + startedAhead;
      // A remembered failure may hold an equal case with other draws. That of a relation's related case stays as it is.
      const own = offer.case;
      const isOwn = (failure: Failure): boolean => failure.case.origin?.source === own?.origin?.source;
      yield [offer, failures.map((failure) => (own && isOwn(failure) ? { ...failure, case: own } : failure))];
      this.work -= startedAhead;
    }
  }

  /** The failures of all these cases. */
  async failuresOf(cases: Iterable<AnyCase>): Promise<Failure[]> {
    function* offers(): Generator<Offer> {
      for (const one of cases) yield { case: one, cost: textOf(one).length };
    }
    const all: Failure[] = [];
    for await (const [, failures] of this.inOrder(offers())) all.push(...failures);
    return all;
  }

  async shows(tried: AnyCase, isWanted: (found: Failure) => boolean): Promise<boolean> {
    return (await this.failuresOf([tried])).some(isWanted);
  }

  async #run({ case: candidate, text }: Offer): Promise<Ran> {
    if (!candidate) return { failures: [], work: 0 };
    const key = hash("sha1", text ?? textOf(candidate), "base64");
    const remember = ({ failures, work }: Ran): Ran => {
      if (failures.length > 0) this.#remembered += work;
      if (failures.length > 0 && this.#remembered > MOST_REMEMBERED) this.#outcomes.delete(key);
      return { key, failures, work };
    };
    const ran = this.#outcomes.get(key) ?? this.options.probe(candidate).then(remember);
    this.#outcomes.set(key, ran);
    return ran;
  }
}
