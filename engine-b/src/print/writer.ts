// Frames are written straight into the bytes of a reply: UTF-8, and already escaped as the inside of a JSON string.

/** Bytes that are ready to copy, four at a time: | length in bytes | 32-bit words ... | */
export type Phrase = readonly number[];

/** A write may run this far past its own end, which covers the last word of a phrase, a number and padding. */
const SLACK = 32;
const [SPACE, QUOTE, ZERO, BACKSLASH, TILDE] = [32, 34, 48, 92, 126];
const FOUR_SPACES = 0x20202020;

let bytes = Buffer.allocUnsafeSlow(1024);
let view = new DataView(bytes.buffer);
let room = bytes.length - SLACK;
let end = 0;

function grow(needed: number): void {
  const larger = Buffer.allocUnsafeSlow(2 * (needed + SLACK));
  larger.set(bytes);
  bytes = larger;
  view = new DataView(larger.buffer);
  room = larger.length - SLACK;
}

function reserve(length: number): void {
  if (end + length > room) grow(end + length);
}

export function position(): number {
  return end;
}

/** Removes all from `start` on, and returns it. The bytes are valid until the next write. */
export function takeBytes(start: number): Buffer {
  const taken = bytes.subarray(start, end);
  end = start;
  return taken;
}

/** Removes all from `start` on, and returns it. */
export function takePhrase(start: number): Phrase {
  const words = [end - start];
  for (let at = start; at < end; at += 4) words.push(view.getInt32(at, true));
  end = start;
  return words;
}

export function put(text: Phrase): void {
  reserve(text[0]);
  const target = view;
  for (let index = 1, at = end; index < text.length; index++, at += 4) target.setInt32(at, text[index], true);
  end += text[0];
}

/** Writes text as it is, without escaping it. */
export function putJson(json: string): void {
  reserve(3 * json.length);
  end += bytes.write(json, end);
}

export function putText(text: string): void {
  reserve(2 * text.length);
  const target = bytes;
  let at = end;
  for (let index = 0; index < text.length; index++) {
    const char = text.charCodeAt(index);
    if (char < SPACE || char > TILDE) {
      putJson(JSON.stringify(text).slice(1, -1));
      return;
    }
    if (char === QUOTE || char === BACKSLASH) target[at++] = BACKSLASH;
    target[at++] = char;
  }
  end = at;
}

export function putNumber(value: number): void {
  reserve(0);
  if (value < 0 || value > 99) {
    putText(String(value));
    return;
  }
  if (value > 9) bytes[end++] = ZERO + ((value / 10) | 0);
  bytes[end++] = ZERO + ((value | 0) % 10);
}

/** Ends the grid cell that began at `start`: pads it to 6 characters, and adds the space before the next. */
export function endCell(start: number): void {
  view.setInt32(end, FOUR_SPACES);
  view.setInt32(end + 4, FOUR_SPACES);
  end = Math.max(end, start + 6) + 1;
}

export function phrase(text: string): Phrase {
  const start = end;
  putText(text);
  return takePhrase(start);
}

export function jsonPhrase(json: string): Phrase {
  const start = end;
  putJson(json);
  return takePhrase(start);
}
