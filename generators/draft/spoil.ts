import { type Place, placesIn } from "../../harness/core/json-edits.js";
import type { Random } from "../../harness/core/random.js";
import { isNode, LIMITS, termOf } from "../model.js";

/** Each range's ends, and one past them (CARD-2, LVL-1 to LVL-5). */
const EDGES: Record<string, number[]> = {
  factor: [1, 2, 4, 5],
  count: [0, 1, 10, 11],
  times: [0, 1, 10, 11],
  random: [0, 1, 10, 11],
  player: [-1, 0, 1, 2],
  health: [-1, 0, 1, 30, 31, 999, 1000],
  seed: [0, 1, LIMITS.seed, LIMITS.seed + 1],
};
const USUAL_EDGES = [-1, 0, 999, 1000];
const LENGTHS: Record<string, number> = {
  text: LIMITS.clauses,
  hand: LIMITS.hand,
  deck: LIMITS.deck,
  grid: LIMITS.side,
  minions: LIMITS.row,
  players: 2,
  at: 2,
  minus: 2,
};
const USUAL_LENGTH = 8;

/** The document with one slip in it. Some slips leave it valid, just inside a limit. */
export function spoil(random: Random, document: unknown, wanted: (place: Place) => boolean = () => true): unknown {
  // By kind of place first, or the commonest fields would take nearly every slip.
  const kinds = new Map<string, Place[]>();
  for (const place of placesIn(document).filter(wanted)) {
    const kind = `${place.owner ? termOf(place.owner) : ""} ${place.field} ${Array.isArray(place.value)}`;
    if (!kinds.get(kind)?.push(place)) kinds.set(kind, [place]);
  }
  const place = random.pick(random.pick([...kinds.values()]) ?? placesIn(document));
  return (
    place.put(
      random.chance(0.7)
        ? nearMiss(random, place)
        : random.pick([undefined, undefined, null, null, true, "1", 1, [], {}, [place.value]]),
    ) ?? null
  );
}

function nearMiss(random: Random, { value, field }: Place): unknown {
  if (typeof value === "number")
    return random.chance(0.85) ? random.pick(EDGES[field] ?? USUAL_EDGES) : random.pick([value + 0.5, String(value)]);
  if (typeof value === "string")
    return random.pick([
      "",
      value.toUpperCase(),
      value.toLowerCase(),
      `${value} `,
      `${value}\n`,
      `${value}s`,
      "constructor",
      "__proto__",
    ]);
  if (isNode(value))
    return {
      ...value,
      [random.pick(["note", "type", "attack", "$schema", "of", "if", "default"])]: random.pick([1, "self"]),
    };
  if (!Array.isArray(value) || value.length === 0) return !value;
  const most = LENGTHS[field] ?? USUAL_LENGTH;
  return Array.from(
    { length: random.pick([0, 0, 1, 1, most, most + 1]) },
    (_, i) => value[Math.min(i, value.length - 1)],
  );
}
