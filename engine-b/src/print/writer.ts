import { Char } from "../input/chars.js";

// Frames are written straight into the bytes of a reply: UTF-8, and already escaped as the inside of a JSON string.

/** Bytes that are ready to copy, four at a time: | length in bytes | 32-bit words ... | */
export type Phrase = readonly number[];

/** There is always this much room beyond what was reserved: for a phrase's last word, a small number or padding. */
const SLACK = 32;
const FOUR_SPACES = 0x20202020;
const DOT_AND_SPACES = 0x2e202020;
/** A cell's least width, with the space after it. */
const CELL = 7;

const first = Buffer.allocUnsafeSlow(1024);
const out = { bytes: first, view: new DataView(first.buffer), room: first.length - SLACK, end: 0 };

function grow(needed: number): void {
  const larger = Buffer.allocUnsafeSlow(2 * (needed + SLACK));
  larger.set(out.bytes);
  out.bytes = larger;
  out.view = new DataView(larger.buffer);
  out.room = larger.length - SLACK;
}

/** Makes room for this many bytes, and returns where they go. */
function reserve(length: number): number {
  if (out.end + length > out.room) grow(out.end + length);
  return out.end;
}

export function position(): number {
  return out.end;
}

/** Removes all from `start` on, and returns it. The bytes are valid until the next write. */
export function takeBytes(start: number): Buffer {
  const taken = out.bytes.subarray(start, out.end);
  out.end = start;
  return taken;
}

/** Removes all from `start` on, and returns it. */
export function takePhrase(start: number): Phrase {
  const words = [out.end - start];
  for (let at = start; at < out.end; at += 4) words.push(out.view.getInt32(at, true));
  out.end = start;
  return words;
}

export function put(text: Phrase): void {
  let at = reserve(text[0]);
  const { view } = out;
  out.end = at + text[0];
  for (let index = 1; index < text.length; index++, at += 4) view.setInt32(at, text[index], true);
}

/** Writes text as it is, without escaping it. */
export function putJson(json: string): void {
  const at = reserve(3 * json.length);
  out.end = at + out.bytes.write(json, at);
}

export function putText(text: string): void {
  let at = reserve(2 * text.length);
  const { bytes } = out;
  for (let index = 0; index < text.length; index++) {
    const char = text.charCodeAt(index);
    if (char < Char.Space || char > Char.Tilde) {
      putJson(JSON.stringify(text).slice(1, -1));
      return;
    }
    if (char === Char.Quote || char === Char.Backslash) bytes[at++] = Char.Backslash;
    bytes[at++] = char;
  }
  out.end = at;
}

/** Every number follows a phrase, whose slack holds two digits. */
export function putNumber(value: number): void {
  if (value < 0 || value > 99) {
    putText(String(value));
    return;
  }
  const small = value | 0;
  if (small > 9) out.bytes[out.end++] = Char.Zero + ((small / 10) | 0);
  out.bytes[out.end++] = Char.Zero + (small % 10);
}

/** Ends the grid cell that began at `start`: pads it, and adds the space before the next. */
export function endCell(start: number): void {
  const { view, end } = out;
  view.setInt32(end, FOUR_SPACES);
  view.setInt32(end + 4, FOUR_SPACES);
  out.end = Math.max(end + 1, start + CELL);
}

/** An empty cell that is not the last of its row. */
export function putEmptyCell(): void {
  const at = reserve(CELL);
  out.view.setInt32(at, DOT_AND_SPACES);
  out.view.setInt32(at + 4, FOUR_SPACES);
  out.end = at + CELL;
}

export function phrase(text: string): Phrase {
  const start = out.end;
  putText(text);
  return takePhrase(start);
}

export function jsonPhrase(json: string): Phrase {
  const start = out.end;
  putJson(json);
  return takePhrase(start);
}
