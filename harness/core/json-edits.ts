/** A value somewhere inside a JSON document, with a way to get the document with that value changed. */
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
  const places: Place[] = [];
  const visit = (place: Place): void => {
    places.push(place);
    const { value, field, owner, put } = place;
    if (Array.isArray(value)) {
      for (const [i, item] of value.entries()) {
        visit({
          value: item,
          field,
          owner,
          put: (other) => put(other === undefined ? value.toSpliced(i, 1) : value.with(i, other)),
        });
      }
    } else if (typeof value === "object" && value !== null) {
      const entries = Object.entries(value);
      for (const [i, [key, inner]] of entries.entries()) {
        const edited = (other: unknown): unknown =>
          Object.fromEntries(other === undefined ? entries.toSpliced(i, 1) : entries.with(i, [key, other]));
        visit({
          value: inner,
          field: key,
          owner: value as Record<string, unknown>,
          put: (other) => put(edited(other)),
        });
      }
    }
  };
  visit({ value: document, field: "", owner: undefined, put: (value) => value });
  return places;
}
