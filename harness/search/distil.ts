/** Finds what stored cases reach on today's engines, and the few of them that reach it all. */

import type { AnyCase } from "../core/case.js";
import { median, sumOf } from "../core/figures.js";
import type { Pool } from "../engines/pool.js";
import { inOrder } from "../engines/stopping.js";
import type { BranchReach } from "./branches.js";
import { isRepeat } from "./features.js";
import { Keeper, type Kept } from "./keeper.js";
import { type Scouted, type Untraced, withScout } from "./scout.js";

const CASES_AHEAD = 48;
/** A corpus holds no more cases than this, and they cost no more than about two seconds of the engines' time. */
const MOST = { cases: 2000, cost: 145_000_000 };
/** A feature is worth this share of itself to each further case, since another way to it may show another bug. */
const AGAIN = 0.5;

export interface Distilling {
  cases: readonly AnyCase[];
  /** This many of the first stay in any event. */
  pinned: number;
  untraced: Untraced;
}

export interface Distilled {
  kept: Kept[];
  reach: BranchReach;
  /** The places of the cases that the others do not make needless. One on which the engines fail is among them. */
  needed: number[];
}

export function distil(pool: Pool, { cases, pinned, untraced }: Distilling): Promise<Distilled> {
  return withScout(pool, untraced, async (scout) => {
    const all: Scouted[] = [];
    for await (const [, scouted] of inOrder(
      cases,
      (one) => scout.run(one),
      () => CASES_AHEAD,
    ))
      all.push(scouted);
    const agreeing = all.filter(({ failures, discarded }) => failures.length === 0 && !discarded);
    const { kept } = new Keeper(
      agreeing.map(({ case: ran, features, cost }) => ({ case: ran, features, cost, turns: 0 })),
    );
    const chosen = cover(agreeing, new Set(all.slice(0, pinned)), kept);
    const needed = all.flatMap((one, i) =>
      i < pinned || one.failures.some(({ verdict }) => verdict !== "invalid case") || chosen.has(one) ? i : [],
    );
    return { kept, reach: scout.branches.reach, needed };
  });
}

/** Takes the case that is worth most for its cost, until every feature is there at its highest level or the corpus is full. */
function cover(all: readonly Scouted[], pinned: ReadonlySet<Scouted>, kept: readonly Kept[]): Set<Scouted> {
  const best = new Map<number, { level: number; worth: number; isThere?: boolean }>();
  for (const { features } of kept)
    for (let i = 0; i < features.length; i += 2)
      best.set(features[i], { level: features[i + 1], worth: isRepeat(features[i]) ? 1 : 4 });
  const bestOf = new Map(
    all.map((one) => [
      one,
      one.features.flatMap((feature, i) =>
        i % 2 === 0 && best.get(feature)?.level === one.features[i + 1] ? (best.get(feature) ?? []) : [],
      ),
    ]),
  );
  const take = (one: Scouted): void => {
    for (const feature of bestOf.get(one) ?? [])
      Object.assign(feature, { worth: AGAIN * feature.worth, isThere: true });
  };
  for (const one of pinned) take(one);
  // Even the smallest case has a file to read and a request to answer.
  const overhead = (median(all.map(({ cost }) => cost)) || 0) + 1;
  const worthOf = (one: Scouted): number => sumOf(bestOf.get(one) ?? [], ({ worth }) => worth) / (one.cost + overhead);
  // A case's worth only falls, so an old figure is a bound, and only the best needs to be worked out again.
  const open = all.map((one) => ({ one, worth: worthOf(one) })).sort((x, y) => x.worth - y.worth);
  const chosen = new Set<Scouted>();
  for (let [next, cost] = [open.pop(), 0]; next && chosen.size < MOST.cases && cost < MOST.cost; next = open.pop()) {
    const { one } = next;
    if (bestOf.get(one)?.every(({ isThere }) => isThere)) continue;
    const worth = worthOf(one);
    const place = open.findLastIndex((other) => other.worth <= worth) + 1;
    if (place < open.length) open.splice(place, 0, { one, worth });
    else {
      take(one);
      chosen.add(one);
      cost += one.cost;
    }
  }
  return chosen;
}
