import { Cause } from "./causes.js";

export type Key = string | number;

/**
 * A fault in a card, level or case. It holds the place, not a path, so valid input never pays for building one. It is no
 * Error, because it is always caught and a stack trace would cost more than checking the level.
 */
export class Invalid {
  constructor(
    readonly holder: object,
    readonly key: Key,
    readonly message: string,
  ) {}
}

/** `$` stands for the value at fault. */
const CAUSES: Record<Cause, string> = {
  [Cause.NotObject]: "must be an object, but is $",
  [Cause.NotString]: "must be a string, but is $",
  [Cause.NotBoolean]: "must be true or false, but is $",
  [Cause.UnknownField]: "unknown field",
  [Cause.BadName]: "must be 1 to 60 characters, with no control character and no space at either end, but is $",
  [Cause.BadKeyword]: "must be 1 to 20 letters, but is $",
  [Cause.TooDeep]: "nests more than 16 objects and lists deep",
  [Cause.NotSelector]: "must be a selector, but is $",
  [Cause.NotAmount]: "must be a number, or an object with count, stat or sum, but is $",
  [Cause.RandomForbidden]: "random is not allowed in a pattern or an aura",
  [Cause.NestedRepeat]: "a repeat cannot stand inside a repeat",
  [Cause.TooManyCases]: "must have at most 8 keys",
  [Cause.NoAfterTiming]: "after is only for play, cast, summon and attack",
  [Cause.EffectUnowned]: "ill-formed text: no trigger owns this effect",
  [Cause.TriggerEmpty]: "ill-formed text: this trigger owns no effect",
  [Cause.NameTwice]: "another card of the lot is also named $",
  [Cause.TypeChanged]: "the registered card of this name is not a $",
  [Cause.UnknownCard]: "no card is named $",
  [Cause.WrongType]: "the card $ is of the wrong type to stand here",
  [Cause.RowLength]: "every row must have the same number of cells, from 1 to 64",
  [Cause.TooManyThings]: "the grid would hold more than 8192 things",
  [Cause.RowFull]: "a side holds at most 7 minions",
  [Cause.NoGrid]: "the level has no grid",
  [Cause.NeedsCombat]: '$ is only for a level with "combat": true, or for the combat folder of a card folder',
  [Cause.NotList]: "must be a list, but is $",
  [Cause.LineFeed]: "must be one line, with no LF, but is $",
  [Cause.NoSetup]: "must be the case's level, but is missing",
};

function shorten(text: string): string {
  return text.length > 80 ? `${text.slice(0, 80)}...` : text;
}

function show(holder: object, key: Key): string {
  const value: unknown = Reflect.get(holder, key);
  if (value === undefined) return "missing";
  if (typeof value === "string") return JSON.stringify(shorten(value));
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function fault(holder: object, key: Key, cause: Cause): Invalid {
  return new Invalid(
    holder,
    key,
    CAUSES[cause].replace("$", () => show(holder, key)),
  );
}

export function notWhole(holder: object, key: Key, min: number, max: number): Invalid {
  return new Invalid(holder, key, `must be a whole number from ${min} to ${max}, but is ${show(holder, key)}`);
}

export function notList(holder: object, key: Key, min: number, max: number): Invalid {
  const size = min === max ? min : `${min} to ${max}`;
  return new Invalid(holder, key, `must be a list of ${size} items, but is ${show(holder, key)}`);
}

export function notOneOf(holder: object, key: Key, allowed: Iterable<unknown>): Invalid {
  return new Invalid(holder, key, `must be one of ${[...allowed].join(", ")}, but is ${show(holder, key)}`);
}

export function unknownThing(rows: object, y: number, x: number, written: string): Invalid {
  const hint = 'a cell is "." or things joined by "+", such as baba, WIN or rock:left';
  return new Invalid(rows, y, `unknown thing ${JSON.stringify(shorten(written))} at ${x},${y}; ${hint}`);
}

function extend(path: string, holder: object, key: Key): string {
  if (Array.isArray(holder)) return `${path}[${key}]`;
  return path === "" ? shorten(String(key)) : `${path}.${shorten(String(key))}`;
}

/** The path from `root` to the field at fault, if it lies inside. The search is breadth first, for any depth. */
export function pathTo({ holder, key }: Invalid, root: unknown): string | undefined {
  if (typeof root !== "object" || root === null) return undefined;
  const paths = new Map<object, string>([[root, ""]]);
  for (const [value, path] of paths) {
    if (value === holder) return extend(path, holder, key);
    for (const [name, child] of Object.entries(value)) {
      if (typeof child === "object" && child !== null && !paths.has(child)) paths.set(child, extend(path, value, name));
    }
  }
  return undefined;
}

/** "field: cause". A fault outside `root` is one in the value as a whole, which is called `whole`. */
export function explain(invalid: Invalid, root: unknown, whole: string): string {
  return `${pathTo(invalid, root) ?? whole}: ${invalid.message}`;
}

/** Lets any error but a fault in the input pass. */
export function asInvalid(error: unknown): Invalid {
  if (error instanceof Invalid) return error;
  throw error;
}

export const REQUEST_SHAPE =
  "a request is one JSON object with an id (a string or an integer), a setup and a script (strings without LF)";

export function explainLevel(error: unknown, level: unknown): string {
  return explain(asInvalid(error), level, "level");
}
