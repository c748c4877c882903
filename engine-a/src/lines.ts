// Standard input and output, a line at a time.
import { once } from "node:events";

/** Only LF ends a line; a last line without one counts unless it is empty. The decoder drops a byte-order mark. */
export async function* inputLines(): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const chunk of process.stdin) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    yield* lines;
  }
  unfinished += decoder.decode();
  if (unfinished !== "") yield unfinished;
}

/** Waits for a slow reader, so that output does not pile up in memory. */
export async function printLine(text: string): Promise<void> {
  if (!process.stdout.write(`${text}\n`)) await once(process.stdout, "drain");
}
