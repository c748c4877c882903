/**
 * What a function engine gave in one case. Printing values takes far longer than most steps do, and nearly all cases
 * agree. So plain data is only noted, value by value, and printed once a frame is read. Any other value is printed at once.
 *
 * Equal notes print the same text. Notes that differ may do so too, as an object and an instance do, so only the text
 * decides that engines differ.
 */
import type { Answer, Frames } from "./case.js";
import { Digest } from "./digest.js";
import { showValue } from "./show-value.js";

/** What a method gives that returns its own object. */
export const CHAINED = "result: the state itself";
/** A deeper value may be a cycle. */
const MOST_DEPTH = 32;

/** Marks among the notes. A list is followed by its length and items, and a record by its length, keys and values. */
const [LIST, RECORD, TEXT, END, RESULT, STATE] = [[1], [2], [3], [4], [5], [6]];

export class Transcript {
  /** Frame by frame: each part as `RESULT` or `STATE` and a value, or as `TEXT` and its text, and then `END`. */
  readonly #notes: unknown[] = [];
  #frames: string[] | undefined;
  length = 0;

  /** It throws `Unshowable`, as `showValue` does. */
  addValue(path: "result" | "state", value: unknown): void {
    const start = this.#notes.push(path === "result" ? RESULT : STATE) - 1;
    if (this.#note(value)) return;
    this.#notes.length = start;
    this.addText(showValue(path, value));
  }

  addText(text: string): void {
    this.#notes.push(TEXT, text);
  }

  endFrame(): void {
    this.#notes.push(END);
    this.length++;
  }

  /** About the length of its text. */
  get size(): number {
    let size = 0;
    for (const note of this.#notes) size += typeof note === "string" ? note.length : 4;
    return size;
  }

  isSameAs(other: Transcript): boolean {
    const [mine, theirs] = [this.#notes, other.#notes];
    if (mine.length !== theirs.length) return false;
    for (let i = 0; i < mine.length; i++) if (!Object.is(mine[i], theirs[i])) return false;
    return true;
  }

  get frames(): string[] {
    this.#frames ??= this.#printed();
    return this.#frames;
  }

  summarize(tell: (index: number, summary: Summary) => void): void {
    const notes = this.#notes;
    for (let at = 0, index = 0; at < notes.length; index++, at++) {
      const start = at;
      const isSilent =
        notes[at] === RESULT ? notes[at + 1] === undefined : notes[at] === TEXT && notes[at + 1] === CHAINED;
      const digest = new Digest();
      for (at += isSilent ? 2 : 0; notes[at] !== END; at++) {
        const note = notes[at];
        if (typeof note === "object" && note !== null) digest.addMark((note as number[])[0]);
        else digest.addPrimitive(note);
      }
      // Only a frame of `undefined` alone, or one that starts with text, can be anything but an answer.
      const rest = start + (isSilent ? 2 : 0);
      const isAnswer =
        (isSilent || notes[start] !== TEXT) && at > rest && !(notes[rest] === STATE && notes[rest + 1] === undefined);
      tell(index, { hash: digest.hash, isSilent, text: isAnswer ? undefined : this.#frameAt({ at: start }) });
    }
  }

  #note(value: unknown): boolean {
    try {
      return noteValue(this.#notes, value, 0);
    } catch {
      // A proxy threw, and `showValue` knows how to tell that.
      return false;
    }
  }

  #printed(): string[] {
    const reader = { at: 0 };
    return Array.from({ length: this.length }, () => this.#frameAt(reader));
  }

  #frameAt(reader: { at: number }): string {
    const notes = this.#notes;
    const value = (): unknown => {
      const note = notes[reader.at++];
      if (note === LIST) return Array.from({ length: notes[reader.at++] as number }, value);
      if (note !== RECORD) return note;
      return Object.fromEntries(Array.from({ length: notes[reader.at++] as number }, () => [value(), value()]));
    };
    const parts: string[] = [];
    for (let head = notes[reader.at++]; head !== END; head = notes[reader.at++])
      parts.push(head === TEXT ? (value() as string) : showValue(head === RESULT ? "result" : "state", value()));
    return parts.join("\n");
  }
}

/** A frame in brief. */
export interface Summary {
  /** Equal frames share it, whether or not they start with a step that returned nothing. */
  hash: number;
  isSilent: boolean;
  /** Absent if the frame is sure to hold an answer. */
  text?: string;
}

/** Returns false unless the value is a primitive, or a bare list or object of such values with nothing else on it. */
function noteValue(notes: unknown[], value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null)
    return typeof value !== "function" && typeof value !== "symbol" && notes.push(value) > 0;
  const prototype = Object.getPrototypeOf(value);
  if (depth > MOST_DEPTH || Object.getOwnPropertySymbols(value).length > 0) return false;
  const keys = Object.keys(value);
  if (Array.isArray(value)) {
    // A list's indexes come first among its keys, so the last key tells of any hole or field.
    const { length } = value;
    if (prototype !== Array.prototype || keys.length !== length || (length > 0 && keys[length - 1] !== `${length - 1}`))
      return false;
    notes.push(LIST, length);
    for (let i = 0; i < length; i++) if (!noteValue(notes, value[i], depth + 1)) return false;
    return true;
  }
  // A platform object may have been given this prototype, and only its tag tells.
  if (prototype !== Object.prototype || Object.prototype.toString.call(value) !== "[object Object]") return false;
  // A proxy may have what its keys do not show, and a getter must not be read here and again for the text.
  if (keys.length === 0 || Symbol.iterator in value) return false;
  if (keys.some((key) => Object.getOwnPropertyDescriptor(value, key)?.get)) return false;
  notes.push(RECORD, keys.length);
  for (const key of keys.sort()) {
    notes.push(key);
    if (!noteValue(notes, (value as Record<string, unknown>)[key], depth + 1)) return false;
  }
  return true;
}

const TRANSCRIPT = Symbol("transcript");
type Lazy = { [TRANSCRIPT]: Transcript };
/** Every reply shares one getter, which keeps them quick to make. A copy of a reply gets the frames alone. */
const FRAMES = {
  enumerable: true,
  get(this: Lazy): string[] {
    return this[TRANSCRIPT].frames;
  },
};

/** A reply whose frames are printed when they are first read. */
export function replyWith(transcript: Transcript): Frames {
  const reply = Object.defineProperty({}, TRANSCRIPT, { value: transcript });
  return Object.defineProperty(reply, "frames", FRAMES) as Frames;
}

export function transcriptOf(answer: Answer): Transcript | undefined {
  return (answer as Partial<Lazy>)[TRANSCRIPT];
}
