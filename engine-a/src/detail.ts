// Every text about bad input. It is for people, and no rule depends on it.

/** The path of a field or an item, such as `cards[2].text`. The top of a document has the empty path. */
export function at(path: string, key: string | number): string {
  if (path === NOWHERE) return path;
  if (typeof key === "number") return `${path}[${key}]`;
  return path === "" ? key : `${path}.${key}`;
}

export const TOP = "";

/** Stands in for a path while no message is wanted. Every path below it is the same, and so costs nothing. */
export const NOWHERE = "\0";

/** A value, short enough for a message however large it is. */
function show(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "object" && value !== null) return "an object";
  if (typeof value === "string") return JSON.stringify(value.length > 70 ? `${value.slice(0, 70)}...` : value);
  return value === undefined ? "nothing" : String(value);
}

function say(path: string, cause: string): string {
  return path === "" ? cause : `${path}: ${cause}`;
}

function wanted(path: string, what: string, value: unknown): string {
  return say(path, `expected ${what}, got ${show(value)}`);
}

function range(min: number, max: number): string {
  return min === max ? `${min}` : `${min} to ${max}`;
}

// The parser quotes the text around the fault, line breaks included.
export const notJson = (path: string, error: unknown): string =>
  say(path, `not JSON: ${(error as Error).message.replace(/\s+/g, " ")}`);
export const notObject = (path: string, value: unknown): string => wanted(path, "an object", value);
export const notString = (path: string, value: unknown): string => wanted(path, "a string", value);
export const notWhole = (path: string, value: unknown, min: number, max: number): string =>
  wanted(path, `a whole number, ${range(min, max)}`, value);
export const notList = (path: string, value: unknown, min: number, max: number): string =>
  wanted(path, `a list of ${range(min, max)}`, value);
export const notAnyList = (path: string, value: unknown): string => wanted(path, "a list", value);
export const notLine = (path: string, value: unknown): string => wanted(path, "a string with no line feed", value);
export const notOneOf = (path: string, value: unknown, options: readonly unknown[]): string =>
  wanted(path, `one of ${options.map(show).join(", ")}`, value);
export const noForm = (path: string, keys: string[]): string =>
  say(path, `expected an object with one of the fields ${keys.join(", ")}`);
export const unknownField = (path: string, key: string, known: string[]): string =>
  say(path, `unknown field ${show(key)}; the fields here are ${known.join(", ")}`);
export const missingField = (path: string, key: string): string => say(at(path, key), "this field is required");

export const badName = (path: string, value: unknown): string =>
  wanted(path, "1 to 60 characters, with no control character and no space at either end", value);
export const badKeyword = (path: string, value: unknown): string => wanted(path, "1 to 20 ASCII letters", value);
export const randomForbidden = (path: string): string => say(path, "random may not stand in a pattern or an aura");
export const repeatForbidden = (path: string): string => say(path, "a repeat may not stand inside a repeat");
export const needsCombat = (path: string, name: string): string =>
  say(path, `${show(name)} is known only in a level with "combat": true`);
export const tooManyCases = (path: string): string => say(path, "a switch has at most 8 cases");
export const tooDeep = (path: string): string => say(path, "a clause nests at most 16 objects and lists deep");
export const splitPastText = (path: string, length: number): string =>
  say(at(path, "split"), `must be at most the length of the text, ${length}`);
export const illFormed = (path: string): string =>
  say(at(path, "text"), "in a minion, every effect must follow a trigger, and every trigger needs an effect");

export const nameTwice = (path: string, name: string): string =>
  say(at(path, "name"), `two cards are named ${show(name)}`);
export const typeChanged = (path: string, name: string, type: string): string =>
  say(at(path, "type"), `${show(name)} is already registered as a ${type}`);
export const unknownCard = (path: string, name: string): string => say(path, `no card is named ${show(name)}`);
export const wrongType = (path: string, name: string, type: string, types: readonly string[]): string =>
  say(path, `${show(name)} is a ${type}, not a ${types.join(" or a ")}`);

export const badWidth = (y: number, cells: number): string => say(at("grid", y), `has ${cells} cells, not 1 to 64`);
export const ragged = (y: number, cells: number, width: number): string =>
  say(at("grid", y), `has ${cells} cells, but the first row has ${width}`);
export const unknownThing = (x: number, y: number, text: string): string =>
  wanted(
    `${at("grid", y)}, cell ${x}`,
    "an object in lower case or a word in capitals, perhaps with :up, :right, :down or :left",
    text,
  );
export const tooManyThings = (count: number): string =>
  say("grid", `holds ${count} things, bodies included; the limit is 8192`);
export const offTheGrid = (index: number): string => say(minionField(index, "at"), "is not a tile of the grid");
export const healthAboveCard = (index: number, health: number): string =>
  say(minionField(index, "health"), `must be at most the card's health, ${health}`);
export const rowOverfull = (player: number): string => say("minions", `player ${player} has more than 7`);

const minionField = (index: number, key: string): string => at(at("minions", index), key);
export const minionCard = (index: number): string => minionField(index, "card");
export const levelCard = (index: number): string => at("cards", index);
export const definedCard = (index: number, count: number): string => (count === 1 ? "card" : levelCard(index));
export const handCard = (player: number, index: number): string => `players[${player}].hand[${index}]`;
export const deckCard = (player: number, index: number): string => `players[${player}].deck[${index}]`;
export const powerCard = (player: number): string => `players[${player}].power`;
export const clauseOf = (path: string, index: number): string => at(at(path, "text"), index);

/** A message about a level, for a case's `setup`. It starts with a field, unless it is about the whole level or a file. */
export const inSetup = (message: string): string =>
  /^\w+(\[|: )/.test(message) ? at("setup", message) : say("setup", message);

export const BAD_REQUEST =
  "a request is one line of JSON: an object with an id (a string or an integer), a setup, and a script (a list of one-line strings)";
