/** Finds what stored cases reach on today's engines, and the few of them that reach it all. */
import type { AnyCase } from "../core/case.js";
import { sumOf } from "../core/figures.js";
import type { Pool } from "../engines/pool.js";
import { inOrder } from "../engines/stopping.js";
import type { BranchReach } from "./branches.js";
import { Keeper, type Kept } from "./keeper.js";
import { type Scouted, type Untraced, withScout } from "./scout.js";

const CASES_AHEAD = 48;
/** A corpus holds no more cases than this. Those that add least for their cost are left out. */
export const MOST_CASES = 2000;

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

/** Takes the case that adds most for its cost, until every feature is there at its highest level. */
function cover(all: readonly Scouted[], pinned: ReadonlySet<Scouted>, kept: readonly Kept[]): Set<Scouted> {
  const lacking = new Map<number, number>();
  for (const { features } of kept)
    for (let i = 0; i < features.length; i += 2) lacking.set(features[i], features[i + 1]);
  const addedBy = ({ features }: Scouted): number[] =>
    features.filter((feature, i) => i % 2 === 0 && lacking.get(feature) === features[i + 1]);
  const chosen = new Set<Scouted>();
  const take = (one: Scouted): void => {
    chosen.add(one);
    for (const feature of addedBy(one)) lacking.delete(feature);
  };
  for (const one of all) if (pinned.has(one)) take(one);
  // Even the smallest case has a file to read and a request to answer.
  const floor = sumOf(all, ({ cost }) => cost) / all.length / 10 + 1;
  const worthOf = (one: Scouted): number => addedBy(one).length / (one.cost + floor);
  // A case's worth only falls, so an old figure is a bound, and only the best needs to be worked out again.
  const open = all.map((one) => ({ one, worth: worthOf(one) })).sort((x, y) => x.worth - y.worth);
  for (let best = open.pop(); best && chosen.size < MOST_CASES; best = open.pop()) {
    const worth = worthOf(best.one);
    if (worth === 0) continue;
    const place = open.findLastIndex((other) => other.worth <= worth) + 1;
    if (place === open.length) take(best.one);
    else open.splice(place, 0, { ...best, worth });
  }
  return chosen;
}
