// Who rides on SHIFT things, which way and how far (STEP-11, steps 1 and 2).
import type { Thing } from "./grid.js";
import { applies, is, type Judgement, layersWith } from "./properties.js";
import type { Direction } from "./words.js";

const MAX_ROUNDS = 16;

/** Turns each rider to the facing of its youngest belt, and returns the riders with their numbers of rounds. */
export function mountRiders(judged: Judgement): Map<Thing, number> {
  // A rule stands in this list as often as the grid spells it. No IS NOT SHIFT applies to a belt.
  const shiftRules = judged.reading.rules.filter(({ word }) => word === "SHIFT");
  const facings = new Map<Thing, Direction>();
  const rounds = new Map<Thing, number>();
  for (const layer of layersWith(judged, "SHIFT")) {
    const belts = layer.filter((thing) => is(judged, thing, "SHIFT"));
    const roundsFrom = new Map<Thing, number>();
    let roundsFromAll = 0;
    for (const belt of belts) {
      const count = shiftRules.filter((rule) => applies(judged, rule, belt)).length;
      roundsFrom.set(belt, count);
      roundsFromAll += count;
    }
    for (const thing of layer) {
      // A thing is never its own belt.
      const youngest = belts.findLast((belt) => belt !== thing);
      if (!youngest) continue;
      facings.set(thing, youngest.facing);
      rounds.set(thing, Math.min(roundsFromAll - (roundsFrom.get(thing) ?? 0), MAX_ROUNDS));
    }
  }
  // Only now does anything turn, because a belt may be a rider too.
  for (const [rider, facing] of facings) rider.facing = facing;
  return rounds;
}
