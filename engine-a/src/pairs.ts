// The pairs of the original game's movement (ORIG-3, step 2).
import type { Thing } from "./grid.js";
import { ignores, type Lane, mayIgnore } from "./movers.js";
import type { Judgement } from "./properties.js";
import type { Noun } from "./words.js";

export interface Pairs {
  /** Both things of each pair. */
  members: Set<Thing>;
  partners: Set<Thing>;
}

/** The movers of one tile, oldest first, each take the oldest free thing ahead that they ignore. */
function pairUp(judged: Judgement, pairs: Pairs, movers: Thing[], ahead: Thing[]): void {
  // Movers of one kind ignore the same things, so they share one list, with the oldest at its end.
  const candidates = new Map<Noun, Thing[]>();
  for (const mover of movers) {
    const ignored = candidates.get(mover.kind) ?? ahead.filter((thing) => ignores(judged, mover, thing)).reverse();
    candidates.set(mover.kind, ignored);
    let partner = ignored.pop();
    while (partner && pairs.members.has(partner)) partner = ignored.pop();
    if (!partner) continue;
    pairs.members.add(mover).add(partner);
    pairs.partners.add(partner);
  }
}

/** Returns whether a pair was formed. Movers on different tiles never want the same partner. */
export function formPairs(judged: Judgement, pairs: Pairs, lane: Lane, movers: Set<Thing>): boolean {
  if (!mayIgnore(judged)) return false;
  const before = pairs.partners.size;
  for (let i = 1; i < lane.length; i++) {
    if (lane[i].length === 0 || lane[i - 1].length === 0) continue;
    const unpaired = lane[i].filter((thing) => movers.has(thing) && !pairs.members.has(thing));
    if (unpaired.length === 0) continue;
    const staying = lane[i - 1].filter((thing) => !movers.has(thing));
    pairUp(judged, pairs, unpaired, staying);
  }
  return pairs.partners.size > before;
}
