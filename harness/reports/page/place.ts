/** What the page shows. It stands in the address, so that a link and Back lead to it. */
export interface Place {
  group?: string;
  finding?: string;
  /** "original" for the case as it was generated. */
  view?: string;
  step?: string;
}

export function currentPlace(): Place {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function linkTo(place: Place): string {
  return `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value !== undefined))}`;
}
