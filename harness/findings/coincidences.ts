/**
 * In a wide range, a zero and two equal numbers are rare, and many a bug needs one. Shrinking makes both all the time, so
 * it would lead every finding to such a bug. This tells which of them a case holds and needs.
 */

import type { AnyCase } from "../core/case.js";
import type { Drawn } from "../core/draw-edits.js";
import { areAlike, simplestOf } from "../core/draws.js";
import type { LoadedGame } from "../core/game.js";
import { MOST_RESULTS, type StillFails } from "./needed-draws.js";
import { recordedOf, withDrawsEdited } from "./redraw.js";

export type Coincidence = "the number 0" | "equal numbers";

/** One of these in place of each zero, or added to each repeat, ends the coincidence. A bug that needs a small number still shows with one. */
const NUDGES = [1, -1, 2, -2, 3, -3, 4, 5, 6, 7];
const MOST_NUDGES = 3;

/** The places of the wide draws that are zero, and of those that repeat an earlier one. */
function placesIn({ draws, slots }: Drawn, counts: ReadonlySet<number>): Record<Coincidence, number[]> {
  const wide = [...draws.keys()].filter((i) => {
    const { sort, min, max } = slots[i];
    return !counts.has(i) && (sort === "float" || (sort === "int" && max - min > MOST_RESULTS));
  });
  const firsts = new Map<number, number>();
  for (const i of wide.toReversed()) firsts.set(draws[i], i);
  const repeats = (i: number, first = firsts.get(draws[i]) ?? i): boolean =>
    first < i && areAlike(slots[first], slots[i]);
  return {
    "the number 0": wide.filter((i) => draws[i] === 0 && simplestOf(slots[i]) === 0),
    "equal numbers": wide.filter((i) => repeats(i)),
  };
}

function readIn(game: LoadedGame, shown: AnyCase): Drawn & { places: Record<Coincidence, number[]> } {
  const recorded = recordedOf(game, shown);
  return { ...recorded, places: placesIn(recorded, new Set(recorded.spans.map(({ count }) => count))) };
}

export function coincidencesIn(game: LoadedGame, shown: AnyCase): Coincidence[] {
  const { places } = readIn(game, shown);
  return (Object.keys(places) as Coincidence[]).filter((name) => places[name].length > 0);
}

/** Those without which the case passes. */
export async function neededCoincidences(
  game: LoadedGame,
  shown: AnyCase,
  stillFails: StillFails,
): Promise<Coincidence[]> {
  const failing = async (
    { draws, slots }: Drawn,
    places: number[],
    by: (turn: number) => number,
  ): Promise<AnyCase | undefined> => {
    const taken = new Set([0, ...draws]);
    const all = NUDGES.map((nudge) => {
      const nudged = [...draws];
      for (const [turn, i] of places.entries()) nudged[i] += nudge * by(turn);
      return nudged;
    });
    // A nudge past the end of a range changes nothing, and one should make no new coincidence.
    const moves = (nudged: number[]): boolean =>
      places.some(
        (i) => nudged[i] + simplestOf(slots[i]) >= slots[i].min && nudged[i] + simplestOf(slots[i]) <= slots[i].max,
      );
    const clean = all.filter(moves).filter((nudged) => !places.some((i) => taken.has(nudged[i])));
    for (const nudged of (clean.length > 0 ? clean : all.filter(moves)).slice(0, MOST_NUDGES)) {
      const other = withDrawsEdited(game, shown, nudged);
      if (other && (await stillFails(other))) return other;
    }
    return undefined;
  };
  const own = readIn(game, shown);
  const zeros = own.places["the number 0"];
  const withoutZeros = zeros.length > 0 ? await failing(own, zeros, () => 1) : shown;
  const rest = withoutZeros ? readIn(game, withoutZeros) : own;
  const repeats = rest.places["equal numbers"].filter((i) => withoutZeros || !zeros.includes(i));
  const needsEqual = repeats.length > 0 && !(await failing(rest, repeats, (turn) => turn + 1));
  return [...(withoutZeros ? [] : ["the number 0" as const]), ...(needsEqual ? ["equal numbers" as const] : [])];
}
