/** Which draws a failing case needs just as they are. Each test changes a draw, so it tries only what the generator can make. */

import type { AnyCase } from "../core/case.js";
import { type Slot, simplestOf } from "../core/draws.js";
import type { LoadedGame } from "../core/game.js";
import { without } from "../core/lines.js";
import { stringsIn, symbolsIn } from "./contents.js";
import { recordedOf, withDrawsEdited } from "./redraw.js";

/** In a range up to this size every other result is tried. A wider one has bounds that may matter. */
export const MOST_RESULTS = 40;
/** A shrunk case with more draws that are not the simplest needs too much to name. */
const MOST_TESTED = 60;
/** The draws of the plainest letters, for `random.string` and for an arbitrary. */
const PLAIN_LETTERS = [0, 1];
/** How far a number is moved from its bound. Several steps, since a bug may need an even or an odd number. */
const STEPS_INWARD = [2, 3, 4, 5];

export type StillFails = (changed: AnyCase) => Promise<boolean>;

export interface Needed {
  /** A picked string that no other can replace, or the symbols that one draw brings in. */
  texts: string[];
  /** The odds of each `chance` that brings some, by which it is known again in another case. */
  odds: number[];
}

export async function neededDraws(game: LoadedGame, shrunk: AnyCase, stillFails: StillFails): Promise<Needed> {
  const { draws, slots, spans } = recordedOf(game, shrunk);
  const [counts, own] = [new Set(spans.map(({ count }) => count)), stringsIn(shrunk)];
  const caseWith = (place: number, draw: number): AnyCase | undefined =>
    withDrawsEdited(game, shrunk, draws.with(place, draw));
  const lostIn = (other?: AnyCase): string[] => (other ? without(symbolsIn(own), symbolsIn(stringsIn(other))) : []);
  const itemAt = (place: number): string | undefined => {
    const item = slots[place].items?.[draws[place]];
    return typeof item === "string" && item !== "" && own.includes(item) ? item : undefined;
  };
  const standInFor = async (place: number): Promise<AnyCase | undefined> => {
    const { min, max } = slots[place];
    const others = (max - min < MOST_RESULTS ? resultsOf(slots[place]) : PLAIN_LETTERS).flatMap(
      (draw) => caseWith(place, draw) ?? [],
    );
    // The one that does without the most symbols tells the most.
    for (const other of others.sort((x, y) => lostIn(y).length - lostIn(x).length))
      if (stringsIn(other) !== own && (await stillFails(other))) return other;
    return undefined;
  };
  const isTested = (place: number): boolean =>
    !counts.has(place) &&
    slots[place].sort !== "float" &&
    (draws[place] !== 0 || symbolsIn(itemAt(place) ?? "").length > 0);
  const [needed, spare]: [number[], string[]] = [[], []];
  for (const place of [...draws.keys()].filter(isTested).slice(0, MOST_TESTED)) {
    if (itemAt(place) === undefined && lostIn(caseWith(place, 0)).length === 0) continue;
    const standIn = await standInFor(place);
    if (!standIn) needed.push(place);
    // A stand-in with symbols of its own may be of the same kind, as one bracket is to another.
    else if (itemAt(place) !== undefined && without(symbolsIn(stringsIn(standIn)), symbolsIn(own)).length === 0)
      spare.push(...lostIn(standIn));
  }
  const texts = needed.flatMap((place) => itemAt(place) ?? without(lostIn(caseWith(place, 0)), spare));
  return { texts: [...new Set(texts)], odds: needed.flatMap((place) => slots[place].odds ?? []) };
}

export function hasChances(game: LoadedGame, shown: AnyCase, odds: readonly number[]): boolean {
  const { draws, slots } = recordedOf(game, shown);
  return odds.every((wanted) => slots.some((slot, i) => slot.odds === wanted && draws[i] === 1));
}

function resultsOf(slot: Slot): number[] {
  return Array.from({ length: slot.max - slot.min + 1 }, (_, i) => slot.min + i - simplestOf(slot));
}

/** The draws at the end of a wide range that fail there and not near it. Such a finding is not that of a bug at zero. */
export async function neededBounds(game: LoadedGame, seen: AnyCase, stillFails: StillFails): Promise<number[]> {
  const { draws, slots } = recordedOf(game, seen);
  const isAtBound = (draw: number, slot: Slot): boolean =>
    ["int", "float"].includes(slot.sort) &&
    Math.abs(draw) > MOST_RESULTS &&
    [slot.min, slot.max].some((bound) => Math.abs(bound - draw - (slot.sort === "int" ? simplestOf(slot) : 0)) <= 1);
  const needed: number[] = [];
  for (const bound of [...new Set(draws.filter((draw, i) => isAtBound(draw, slots[i])))].slice(0, MOST_TESTED)) {
    let isNeeded = true;
    for (const step of STEPS_INWARD) {
      // Numbers that must be equal or neighbours move together.
      const moved = draws.map((draw) =>
        Math.abs(Math.abs(draw) - Math.abs(bound)) <= 4 ? draw - Math.sign(draw) * step : draw,
      );
      const other = withDrawsEdited(game, seen, moved);
      isNeeded &&= !(other && (await stillFails(other)));
    }
    if (isNeeded) needed.push(bound);
  }
  return needed;
}
