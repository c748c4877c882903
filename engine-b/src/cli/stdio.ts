import { Char } from "../input/chars.js";
import { withoutByteOrderMark } from "../input/files.js";

// An import of node:fs would also load its streams, at every start.
const { readSync, writeSync } = process.getBuiltinModule("node:fs");

// Blocking reads and writes: an engine has nothing else to do meanwhile, and streams cost start-up time and copies.

export class StdioError extends Error {}

/** A descriptor that another process made non-blocking has to be asked again. A closed pipe ends the engine quietly. */
function transfer(name: string, operation: () => number): number {
  for (;;) {
    try {
      return operation();
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === "EPIPE" || code === "ECONNRESET") process.exit(0);
      if (code !== "EAGAIN") throw new StdioError(`${name}: ${message}`);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function writeOut(bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) done += transfer("standard output", () => writeSync(1, bytes, done));
}

/** Does not touch process.stdin, which would make the descriptor non-blocking. */
export function isInputTerminal(): boolean {
  return process.getBuiltinModule("node:tty").isatty(0);
}

/** Only LF ends a line. Each is decoded alone, so a character outside ASCII slows the parsing of no other line. */
export function readLines(onLine: (line: string) => void): void {
  /** The start of a line that has not ended yet. */
  let pieces: Buffer[] = [];
  let isFirst = true;
  const finishLine = (last: Buffer): string => {
    const text = (pieces.length === 0 ? last : Buffer.concat([...pieces, last])).toString();
    const line = isFirst ? withoutByteOrderMark(text) : text;
    pieces = [];
    isFirst = false;
    return line;
  };
  const room = Buffer.allocUnsafeSlow(1 << 16);
  for (;;) {
    const chunk = room.subarray(
      0,
      transfer("standard input", () => readSync(0, room)),
    );
    if (chunk.length === 0) break;
    let start = 0;
    for (let end = chunk.indexOf(Char.LineFeed); end >= 0; end = chunk.indexOf(Char.LineFeed, start)) {
      onLine(finishLine(chunk.subarray(start, end)));
      start = end + 1;
    }
    pieces.push(Buffer.from(chunk.subarray(start)));
  }
  const last = finishLine(Buffer.alloc(0));
  if (last !== "") onLine(last);
}
