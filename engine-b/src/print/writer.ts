import { Char } from "../input/chars.js";

// Frames are written straight into the bytes of a reply: UTF-8, and already escaped as the inside of a JSON string.

/**
 * Bytes that are ready to copy, eight at a time: | length in bytes | two or more doubles, padded with spaces |
 * No eight bytes of UTF-8 spell a NaN, so a copy changes no bit.
 */
export type Phrase = readonly number[];

/** There is always this much room beyond what was reserved: for a phrase's padding, marks and small numbers. */
const SLACK = 32;
const FOUR_SPACES = 0x20202020;
/** Most phrases are no longer, and need no loop. */
const SHORT_PHRASE = 16;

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

/** For a printer that writes up to this many bytes itself, from `position` on, and then calls `moveTo`. */
export function viewWithRoom(length: number): DataView {
  reserve(length);
  return out.view;
}

export function moveTo(end: number): void {
  out.end = end;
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
  const { view, end } = out;
  for (let at = end; at < end + SHORT_PHRASE; at += 4) view.setInt32(at, FOUR_SPACES);
  const words = [end - start, view.getFloat64(start, true), view.getFloat64(start + 8, true)];
  for (let at = start + SHORT_PHRASE; at < end; at += 8) words.push(view.getFloat64(at, true));
  out.end = start;
  return words;
}

export function put(text: Phrase): void {
  const { end: start } = out;
  const end = start + (text[0] | 0);
  if (end > out.room) grow(end);
  const { view } = out;
  out.end = end;
  view.setFloat64(start, text[1], true);
  view.setFloat64(start + 8, text[2], true);
  for (let index = 3; index < text.length; index++) view.setFloat64(start + 8 * (index - 1), text[index], true);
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

/** Only a few marks and numbers follow any phrase, so its slack holds them. */
export function putMark(mark: Char): void {
  out.bytes[out.end++] = mark;
}

/** Like a mark, a small number needs no room of its own. */
export function putNumber(value: number): void {
  if (value < 0 || value > 99) {
    putText(String(value));
    return;
  }
  const small = value | 0;
  const { bytes } = out;
  if (small > 9) bytes[out.end++] = Char.Zero + ((small / 10) | 0);
  bytes[out.end++] = Char.Zero + (small % 10);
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

/** From text that needs no escape, with four bytes in each number, the lowest first. */
export function packedPhrase(words: readonly number[]): Phrase {
  const start = reserve(4 * words.length);
  for (let index = 0; index < words.length; index++) out.view.setInt32(start + 4 * index, words[index], true);
  out.end = start + 4 * words.length;
  return takePhrase(start);
}
