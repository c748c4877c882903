import { isPlainObject, RICH_TYPES, richTypeOf } from "./rich-values.js";

/** A value somewhere inside a document, with a way to get the document with that value changed. */
export interface Place {
  value: unknown;
  /** The field that holds it, or that holds its list. */
  field: string;
  /** The nearest object around it. */
  owner: Record<string, unknown> | undefined;
  /** A copy of the document; `undefined` removes the value. */
  put(value: unknown): unknown;
}

/** Outermost first. The document itself is never changed. */
export function placesIn(document: unknown): Place[] {
  return [...eachPlaceIn(document)];
}

/** The same places one at a time, for a document that may be huge. */
export function eachPlaceIn(document: unknown): Generator<Place> {
  return placesFrom({ value: document, field: "", owner: undefined, put: (value) => value });
}

function* placesFrom(place: Place): Generator<Place> {
  yield place;
  const { value, field, owner, put } = place;
  if (Array.isArray(value)) {
    for (const [i, item] of value.entries()) {
      const edited = (other: unknown): unknown => (other === undefined ? value.toSpliced(i, 1) : value.with(i, other));
      yield* placesFrom({ value: item, field, owner, put: (other) => put(edited(other)) });
    }
  } else if (isPlainObject(value)) {
    const entries = Object.entries(value);
    for (const [i, [key, inner]] of entries.entries()) {
      const edited = (other: unknown): unknown =>
        Object.fromEntries(other === undefined ? entries.toSpliced(i, 1) : entries.with(i, [key, other]));
      const around = value as Place["owner"];
      yield* placesFrom({ value: inner, field: key, owner: around, put: (other) => put(edited(other)) });
    }
  } else if (typeof value === "object") {
    // A Map, a Set or a typed array is edited as the list of its items.
    const type = RICH_TYPES.get(richTypeOf(value) ?? "");
    const items = type?.plain(value as never);
    const revived = (other: unknown): unknown => {
      try {
        return type?.revive(other as never);
      } catch {
        // Not every list is one of its sort, such as a list of pairs.
        return value;
      }
    };
    if (Array.isArray(items)) yield* placesFrom({ ...place, value: items, put: (other) => put(revived(other)) });
  }
}

/** A copy of the document, with each value changed that is neither a list nor a plain object. */
export function withLeaves(document: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(document)) return document.map((item) => withLeaves(item, change));
  if (!isPlainObject(document)) return change(document);
  return Object.fromEntries(Object.entries(document).map(([key, inner]) => [key, withLeaves(inner, change)]));
}
