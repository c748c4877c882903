/** What the page shows. It stands in the address, so that a link, a reload and Back lead to it. */
export interface Place {
  group?: string;
  finding?: string;
  /** "original" for the case as it was generated. */
  view?: string;
  step?: string;
  /** The label that the list is narrowed to, and the text of the search. */
  filter?: string;
  search?: string;
}

export function placeOf(hash: string): Place {
  const fields = new URLSearchParams(hash.slice(1));
  // A group's element has its id, so a plain anchor names it too.
  return hash.includes("=") ? Object.fromEntries(fields) : { group: [...fields.keys()][0] };
}

export function linkTo(place: Place): string {
  return `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;
}
