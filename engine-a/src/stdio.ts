// The bytes of standard input and output.
// Node's streams are slow to load, so `batch` does without them for as long as plain reads and writes succeed.
// A stream takes over after any failure: it can wait for a pipe that does not block, and it reports real errors.
const { readSync, writeSync } = process.getBuiltinModule("node:fs");

const STDIN = 0;
const STDOUT = 1;
const CHUNK_SIZE = 1 << 16;

/** Standard input, read without a stream if it can be. */
export async function* directChunks(): AsyncGenerator<Buffer> {
  for (;;) {
    const chunk = Buffer.allocUnsafe(CHUNK_SIZE);
    let size: number;
    try {
      size = readSync(STDIN, chunk);
    } catch {
      return yield* process.stdin;
    }
    if (size === 0) return;
    yield chunk.subarray(0, size);
  }
}

function exitOnError(error: NodeJS.ErrnoException): void {
  // A reader that has closed the pipe wants nothing more.
  if (error.code === "EPIPE" || error.code === "ECONNRESET") process.exit(0);
  console.error(`spellgrid-a: cannot write the output: ${error.message}`);
  process.exit(1);
}

let stream: NodeJS.WriteStream | undefined;

/** Waits until all is written, so that output does not pile up in memory and the caller may reuse its bytes. */
export function writeToStream(output: Buffer | string): Promise<void> {
  return new Promise((resolve) => {
    stream ??= process.stdout.on("error", exitOnError);
    stream.write(output, (error) => (error ? exitOnError(error) : resolve()));
  });
}

/** As `writeToStream`, but without a stream if it can be. */
export async function writeDirectly(bytes: Buffer): Promise<void> {
  let written = 0;
  try {
    while (!stream && written < bytes.length) written += writeSync(STDOUT, bytes, written);
  } catch {
    // The stream gets the rest.
  }
  if (written < bytes.length) await writeToStream(bytes.subarray(written));
}
