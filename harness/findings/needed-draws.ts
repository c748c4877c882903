/** Which draws a failing case needs just as they are. Each test changes a draw, so it tries only what the generator can make. */

import type { AnyCase } from "../core/case.js";
import { type Slot, simplestOf } from "../core/draws.js";
import type { LoadedGame } from "../core/game.js";
import { eachPlaceIn } from "../core/json-edits.js";
import { without } from "../core/lines.js";
import { literalOf, richTypeOf } from "../core/rich-values.js";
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

/** All the strings of a case, as one text. */
export function stringsIn({ setup, script }: AnyCase): string {
  return [...eachPlaceIn([setup, script])].flatMap(({ value }) => (typeof value === "string" ? [value] : [])).join(" ");
}

export function symbolsIn(text: string): string[] {
  return text.match(/[^A-Za-z\d ]/gu) ?? [];
}

/** One character of such a class mostly does as well as another. */
export function classOf(text: string): string | undefined {
  if ([...text].length > 1) return undefined;
  return /\s/.test(text) ? "white space" : text > "\x7f" ? "a character outside ASCII" : undefined;
}

/** The values of a case that have no plain twin, such as NaN and `undefined`. */
export function oddValuesIn({ setup, script }: AnyCase): string[] {
  return [...eachPlaceIn([setup, script])].flatMap(({ value }) => (isOdd(value) ? [literalOf(value)] : []));
}

export function isOdd(value: unknown): boolean {
  if (value instanceof Date) return Number.isNaN(value.getTime());
  return (value === undefined || typeof value === "number") && richTypeOf(value) !== undefined;
}

/** The texts that a shrunk case needs: a picked string that no other can replace, or the symbols that one draw brings in. */
export async function neededTexts(game: LoadedGame, shrunk: AnyCase, stillFails: StillFails): Promise<string[]> {
  const { draws, slots, spans } = recordedOf(game, shrunk);
  const [counts, own] = [new Set(spans.map(({ count }) => count)), stringsIn(shrunk)];
  const places = [...draws.keys()].filter((i) => draws[i] !== 0 && !counts.has(i) && slots[i].sort !== "float");
  const texts = new Set<string>();
  for (const i of places.slice(0, MOST_TESTED)) {
    const { items, min, max } = slots[i];
    const caseWith = (draw: number): AnyCase | undefined => withDrawsEdited(game, shrunk, draws.with(i, draw));
    const [item, simplest] = [items?.[draws[i]], caseWith(0)];
    const brought = without(symbolsIn(own), symbolsIn(simplest ? stringsIn(simplest) : own));
    const named = typeof item === "string" && item !== "" && own.includes(item) ? [item] : brought;
    const others = named.length === 0 ? [] : max - min < MOST_RESULTS ? resultsOf(slots[i]) : PLAIN_LETTERS;
    let isNeeded = true;
    for (const other of others.flatMap((draw) => caseWith(draw) ?? []))
      isNeeded &&= stringsIn(other) === own || !(await stillFails(other));
    for (const text of isNeeded ? named : []) texts.add(text);
  }
  return [...texts];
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
