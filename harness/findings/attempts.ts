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
import { ahead, orAbort, pauseIfDue } from "../engines/stopping.js";
import type { Outcome } from "./check.js";
import { textOf } from "./size.js";

/** The default bound, in the units of engines/lineup.ts. It is about 40 s of SpellGrid's engines on one core. */
export const SHRINK_WORK = 200_000_000;
/** It bounds the number of runs to 10,000, for engines that are slow on small cases. */
const LEAST_CHARGE = SHRINK_WORK / 10_000;
/** Failures are remembered up to this much work, since each holds its case and its frames. */
const MOST_REMEMBERED = 20_000_000;
/** How many offers are looked at ahead of their turn, with those that are passed over. */
const MOST_AHEAD = 64;

export class WorkSpent extends Error {}

/** A case to run, with its text. A number stands for one that was passed over, and is what making it cost. */
export type Offer<T> = (T & { case: AnyCase; text: string }) | number;

type Ran = Pick<Outcome, "failures" | "work">;

export interface AttemptOptions {
  probe(candidate: AnyCase): Promise<Ran>;
  /** How many candidates to have under way at once. It changes the speed, never the result. */
  width: number;
  mostWork: number;
  signal: AbortSignal;
}

export class Attempts {
  /** What has been charged against `mostWork`, and what the engines really did for it. */
  charged = 0;
  work = 0;
  readonly #outcomes = new Map<string, Promise<Ran>>();
  readonly #paid = new Set<string>();
  #remembered = 0;

  constructor(readonly options: AttemptOptions) {}

  /** Yields each offer with its failures, in order. It throws `WorkSpent` at the bound, or the signal's reason. */
  async *inOrder<T>(offers: Iterable<Offer<T>>): AsyncGenerator<[Offer<T>, Failure[]]> {
    const { width, mostWork, signal } = this.options;
    const open: { offer: Offer<T>; key?: string; ran?: Promise<Ran> }[] = [];
    const left = offers[Symbol.iterator]();
    for (let more = true, running = 0; more || open.length > 0; ) {
      await pauseIfDue();
      signal.throwIfAborted();
      if (more && running < width && open.length < MOST_AHEAD) {
        const { done, value: offer } = left.next();
        if (done) more = false;
        else open.push({ offer, ...(typeof offer === "number" ? {} : this.#start(offer.case, offer.text)) });
        if (typeof offer === "object") running++;
        continue;
      }
      const [{ offer, key, ran }] = open.splice(0, 1);
      if (this.charged >= mostWork) throw new WorkSpent();
      this.charged += typeof offer === "number" ? offer : offer.text.length;
      if (typeof offer === "number" || !key || !ran) {
        yield [offer, []];
        continue;
      }
      running--;
      const { failures, work } = await orAbort(signal, ran);
      if (!this.#paid.has(key)) {
        this.#paid.add(key);
        this.charged += Math.max(work, LEAST_CHARGE);
        this.work += work;
      }
      // A remembered failure may hold an equal case with other draws. That of a relation's related case stays as it is.
      const isOwn = (failure: Failure): boolean => failure.case.origin?.source === offer.case.origin?.source;
      yield [offer, failures.map((failure) => (isOwn(failure) ? { ...failure, case: offer.case } : failure))];
    }
  }

  /** The failures of all these cases. */
  async failuresOf(cases: Iterable<AnyCase>): Promise<Failure[]> {
    function* offers(): Generator<Offer<object>> {
      for (const one of cases) yield { case: one, text: textOf(one) };
    }
    const all: Failure[] = [];
    for await (const [, failures] of this.inOrder(offers())) all.push(...failures);
    return all;
  }

  #start(candidate: AnyCase, text: string): { key: string; ran: Promise<Ran> } {
    const key = hash("sha1", text, "base64");
    const remember = ({ failures, work }: Ran): Ran => {
      if (failures.length > 0) this.#remembered += work;
      if (failures.length > 0 && this.#remembered > MOST_REMEMBERED) this.#outcomes.delete(key);
      return { failures, work };
    };
    const ran = this.#outcomes.get(key) ?? ahead(this.options.probe(candidate).then(remember));
    this.#outcomes.set(key, ran);
    return { key, ran };
  }
}
