// Standard input and output, a line at a time.
import { writeToStream } from "./stdio.js";

const LF = 0x0a;

/** Only LF ends a line; a last line without one counts unless it is empty. A byte-order mark at the start is dropped. */
export async function* inputLines(chunks: AsyncIterable<Buffer> = process.stdin): AsyncGenerator<string> {
  let unfinished: Buffer[] = [];
  let isFirst = true;
  // Each line is decoded alone, because one wide character doubles the size of the string that holds it.
  const takeLine = (): string => {
    const text = (unfinished.length === 1 ? unfinished[0] : Buffer.concat(unfinished)).toString();
    const line = isFirst && text.startsWith("\uFEFF") ? text.slice(1) : text;
    unfinished = [];
    isFirst = false;
    return line;
  };
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(LF); end >= 0; end = chunk.indexOf(LF, start)) {
      unfinished.push(chunk.subarray(start, end));
      start = end + 1;
      yield takeLine();
    }
    if (start < chunk.length) unfinished.push(chunk.subarray(start));
  }
  const last = takeLine();
  if (last !== "") yield last;
}

export function printLine(text: string): Promise<void> {
  return writeToStream(`${text}\n`);
}
