import { readSync, writeSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";

// Blocking reads and writes: an engine has nothing else to do meanwhile, and streams cost start-up time and copies.

const BYTE_ORDER_MARK = /^\ufeff/;

/** A descriptor that another process made non-blocking has to be asked again. A closed pipe ends the engine quietly. */
function transfer(operation: () => number): number {
  for (;;) {
    try {
      return operation();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EPIPE" || code === "ECONNRESET") process.exit(0);
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function writeOut(bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) done += transfer(() => writeSync(1, bytes, done));
}

/** The lines of standard input, in the groups in which they arrive. Only LF ends a line. */
export function* readLines(): Generator<string[]> {
  const chunk = Buffer.allocUnsafeSlow(1 << 16);
  const decoder = new StringDecoder();
  let unfinished = "";
  let isFirst = true;
  for (let size = 1; size > 0; ) {
    size = transfer(() => readSync(0, chunk));
    let text = size > 0 ? decoder.write(chunk.subarray(0, size)) : decoder.end();
    if (isFirst && text !== "") {
      text = text.replace(BYTE_ORDER_MARK, "");
      isFirst = false;
    }
    const lines = text.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    yield lines;
  }
  if (unfinished !== "") yield [unfinished];
}
