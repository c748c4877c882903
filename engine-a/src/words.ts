// The grid's vocabulary (GRID-1), and how a thing is written (LVL-2).

export const OBJECT_NOUNS = [
  "BABA",
  "BOX",
  "DOOR",
  "FLAG",
  "FLOOR",
  "GOOP",
  "GRASS",
  "KEKE",
  "KEY",
  "LAVA",
  "LOVE",
  "ROCK",
  "SKULL",
  "WALL",
  "WATER",
] as const;
export const NOUNS = [...OBJECT_NOUNS, "MINION", "TEXT", "ALL", "DEATHRATTLE", "BATTLECRY"] as const;
export const PROPERTIES = [
  "YOU",
  "WIN",
  "STOP",
  "PUSH",
  "PULL",
  "SINK",
  "HOT",
  "MELT",
  "DEFEAT",
  "DOUBLE",
  "MOVE",
  "WEAK",
  "OPEN",
  "SHUT",
  "FLOAT",
  "SHIFT",
  "FALL",
] as const;
export const WORDS = [...NOUNS, ...PROPERTIES, "IS", "HAS", "AND", "NOT", "ON", "LONELY"] as const;

/** In the order of MOVE's passes (STEP-4). */
export const DIRECTIONS = ["up", "right", "down", "left"] as const;

export type Word = (typeof WORDS)[number];
export type Noun = (typeof NOUNS)[number];
export type Direction = (typeof DIRECTIONS)[number];

const NOUN_NUMBERS = new Map<Noun, number>(NOUNS.map((noun, number) => [noun, number]));

/** A noun's place in `NOUNS`. */
export function numberOf(noun: Noun): number {
  return NOUN_NUMBERS.get(noun) as number;
}

/** A set of kinds, with one bit for each, at the kind's number. */
export type Kinds = number;

export function only(kindNumber: number): Kinds {
  return 1 << kindNumber;
}

export function isNoun(word: Word): word is Noun {
  return (NOUNS as readonly Word[]).includes(word);
}

/** A thing before it stands on a tile. `label` is how a grid writes it: `rock`, `ROCK` or `#3`. */
export interface Form {
  kind: Noun;
  label: string;
  facing: Direction;
}

const OBJECT_LABELS = new Map<Noun, string>(OBJECT_NOUNS.map((noun) => [noun, noun.toLowerCase()]));

function objectForm(noun: Noun, facing: Direction): Form {
  return { kind: noun, label: OBJECT_LABELS.get(noun) as string, facing };
}

export function wordForm(word: Word, facing: Direction): Form {
  return { kind: "TEXT", label: word, facing };
}

/** The new thing that a noun makes of a thing, or that the thing drops (GRID-3). */
export function offspring({ kind, facing }: Form, noun: Noun): Form {
  return noun === "TEXT" ? wordForm(kind, facing) : objectForm(noun, facing);
}

const FORMS = new Map<string, Form>();
for (const form of [
  ...OBJECT_NOUNS.map((noun) => objectForm(noun, "right")),
  ...WORDS.map((word) => wordForm(word, "right")),
]) {
  FORMS.set(form.label, form);
  for (const facing of DIRECTIONS) FORMS.set(`${form.label}:${facing}`, { ...form, facing });
}

/** Reads a THING, such as `rock`, `IS` or `keke:up`. */
export function parseThing(text: string): Form | undefined {
  return FORMS.get(text);
}
