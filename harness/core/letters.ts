/** What `random.string` is made of. A string is a list of letters, and a letter is its place in an alphabet. */

interface Stream {
  int(min: number, max: number): number;
  chance(probability: number): boolean;
  pick<T>(items: readonly T[]): T;
}

export interface Alphabet {
  size: number;
  letterAt(place: number): string;
  /** Nothing if it lacks one of the text's letters. */
  placesOf(text: string): number[] | undefined;
}

const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code)).join("");
/** The plainest first, since a letter shrinks towards the start. */
const ORDERED = [/[a-z]/g, /[A-Z]/g, /\d/g, / /g, /[!-/:-@[-`{-~]/g, /[\n\t\r]/g, /[^ -~\n\t\r]/g]
  .flatMap((sort) => ASCII.match(sort) ?? [])
  .join("");
export const PRINTABLE = 95;

/** Every UTF-16 code unit, so that a string's bounds are those of its `length`. */
const CODE_UNITS: Alphabet = {
  size: 2 ** 16,
  letterAt: (place) => ORDERED[place] ?? String.fromCharCode(place),
  placesOf: (text) => text.split("").map((unit) => (unit > "\x7f" ? unit.charCodeAt(0) : ORDERED.indexOf(unit))),
};

const ODD_LETTERS = [
  ..."  \n\t\r\0\x1b\x7f\"'\\éßİıſ٣中😀𝒳\u0301\u00a0\u200b\u2028\u202e\ufeff\ufffd\uffff",
  ...["\r\n", "\ud83d", "\ude00"],
];
const ODD_WORDS = [
  ...["", "", " ", "  ", "\t", "\n", "\r\n", " a ", "\0", "\ud83d", "\ude00", "😀", "e\u0301", "\ufeff"],
  ...["__proto__", "__proto__", "__proto__", "constructor", "prototype", "toString", "valueOf", "hasOwnProperty"],
  ...["length", "null", "undefined", "true", "false", "NaN", "Infinity", "0", "-0", "-1", "01", "1.0", "1e3", "0x1f"],
  ...["%", "%s", "%00", "%2", "$&", "{}", "[]", "\\", ".", "..", "/", "-", "--", "*", "<a>", "&amp;", "a=b", "a,b"],
];

export function alphabetOf(given?: string | readonly string[]): Alphabet {
  if (given === undefined) return CODE_UNITS;
  const letters = [...given];
  return {
    size: letters.length,
    letterAt: (place) => letters[place],
    placesOf(text) {
      const places = [...text].map((letter) => letters.indexOf(letter));
      return places.includes(-1) ? undefined : places;
    },
  };
}

export interface StringSort {
  min: number;
  max: number;
  alphabet: Alphabet;
}

/** One of the usual troublemakers, if it fits. */
export function oddWord(random: Stream, { min, max, alphabet }: StringSort): number[] | undefined {
  const places = alphabet.placesOf(random.pick(ODD_WORDS));
  return places && places.length >= min && places.length <= max ? places : undefined;
}

/** Mostly printable ASCII, since that is what most code branches on. */
export function freshLetters(random: Stream, sort: StringSort): number[] {
  const { min, max, alphabet } = sort;
  const odd = random.chance(0.15) && oddWord(random, sort);
  if (odd) return odd;
  const length = random.int(min, max);
  if (alphabet !== CODE_UNITS) return Array.from({ length }, () => random.int(0, alphabet.size - 1));
  const [usual, oddShare] = [random.pick([26, 63, PRINTABLE, PRINTABLE]), random.pick([0, 0, 0.1, 0.4])];
  const places: number[] = [];
  while (places.length < length) {
    if (!random.chance(oddShare)) places.push(random.int(0, usual - 1));
    else if (random.chance(0.1)) places.push(random.int(0, alphabet.size - 1));
    else places.push(...(alphabet.placesOf(random.pick(random.chance(0.2) ? ODD_WORDS : ODD_LETTERS)) ?? []));
  }
  return places.slice(0, length);
}
