/** Work stops by a signal. Whatever waits on stopped work is rejected, so nothing is left waiting for ever. */
import { setMaxListeners } from "node:events";
import { clearTimeout, nextTurn, nowMs, setTimeout } from "../core/timers.js";

/** The longest that work in one thread goes on without letting timers and signals run. */
const LONGEST_TURN_MS = 20;

/** The reason for which open requests and leftover work are rejected. */
export class Stopped extends Error {
  override name = "Stopped";
}

type Parent = AbortSignal | undefined;
type Work<T> = (signal: AbortSignal, stop: (reason: unknown) => void) => Promise<T>;

/** Runs work with a signal of its own. It aborts with any parent, when the work calls `stop`, and when the work has ended. */
export async function scoped<T>(parents: Parent | Parent[], work: Work<T>): Promise<T> {
  const own = new AbortController();
  setMaxListeners(0, own.signal);
  const all = [parents].flat();
  const follow = (): void => own.abort(all.find((parent) => parent?.aborted)?.reason);
  if (all.some((parent) => parent?.aborted)) follow();
  for (const parent of all) parent?.addEventListener("abort", follow);
  try {
    return await work(own.signal, (reason) => own.abort(reason));
  } finally {
    for (const parent of all) parent?.removeEventListener("abort", follow);
    own.abort(new Stopped("the work has ended"));
  }
}

/** Runs work whose signal aborts after this time. Returns nothing if that ended it. No time means no limit. */
export function within<T>(ms: number | undefined, parent: AbortSignal, work: Work<T>): Promise<T | undefined> {
  return scoped(parent, async (signal, stop) => {
    const timeUp = new Stopped("the time is up");
    const timer = ms === undefined ? undefined : setTimeout(() => stop(timeUp), Math.min(ms, 2 ** 31 - 1));
    try {
      return await work(signal, stop);
    } catch (error) {
      if (error === timeUp) return undefined;
      throw error;
    } finally {
      clearTimeout(timer);
    }
  });
}

/** Settles as the promise does, or rejects as soon as the signal aborts. For waiting on work that the signal cannot reach. */
export function orAbort<T>(signal: AbortSignal, pending: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    pending.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Marks work that is started ahead of its turn. If the turn never comes, its rejection is no error. */
export function ahead<T>(pending: Promise<T>): Promise<T> {
  pending.catch(() => {});
  return pending;
}

/** Starts the work for each item, some way ahead of its turn, and yields the results in order. */
export async function* inOrder<T, R>(
  items: Iterable<T>,
  start: (item: T) => Promise<R>,
  width: () => number,
): AsyncGenerator<[T, R]> {
  const open: [T, Promise<R>][] = [];
  for (const item of items) {
    open.push([item, ahead(start(item))]);
    if (open.length < width()) continue;
    const [oldest, result] = open.shift() as [T, Promise<R>];
    yield [oldest, await result];
  }
  for (const [item, result] of open) yield [item, await result];
}

let turnAt = nowMs();

/** For loops that never wait for input. Once this turn of the event loop has lasted long, it returns a wait for the next. */
export function pauseIfDue(): Promise<void> | undefined {
  if (nowMs() - turnAt < LONGEST_TURN_MS) return undefined;
  return nextTurn().then(() => {
    turnAt = nowMs();
  });
}
