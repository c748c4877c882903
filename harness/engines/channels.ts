/**
 * The standard streams of a plain program: a file for its input, and named pipes for its output. Node would give it
 * sockets, which cannot be opened as `/dev/stdin` or `/dev/stdout`.
 */
import { execFileSync } from "node:child_process";
import { closeSync, constants, openSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, type Readable } from "node:stream";
import { clearInterval, setInterval } from "../core/timers.js";
import { scratchFolder } from "./reaper.js";

export interface Streams {
  /** For the process. */
  stdio: number[];
  stdout: Readable;
  stderr: Readable;
}

/** They serve one process at a time. */
export class Channels {
  readonly #input: string;
  readonly #pipes: string[];

  constructor() {
    const folder = scratchFolder();
    [this.#input, ...this.#pipes] = ["stdin", "stdout", "stderr"].map((name) => join(folder, name));
    execFileSync("mkfifo", this.#pipes);
  }

  /** The pipes end when the process that `start` starts has closed them. */
  lend<T>(input: string | Uint8Array, start: (streams: Streams) => T): T {
    writeFileSync(this.#input, input);
    const [stdout, stderr] = this.#pipes.map((pipe) => new PipeReader(pipe));
    const stdio = [openSync(this.#input, "r"), ...this.#pipes.map((pipe) => openSync(pipe, "w"))];
    try {
      return start({ stdio, stdout, stderr });
    } finally {
      for (const fd of stdio) closeSync(fd);
    }
  }
}

const POLL_MS = 1;
/** One poll reads at most this many chunks, so that a program which writes for ever leaves time to stop it. */
const MOST_CHUNKS = 16;
const chunk = Buffer.allocUnsafe(2 ** 16);

/** It polls. A socket would close a file that its thread has opened, and Node would then close that again as the thread ends. */
class PipeReader extends PassThrough {
  readonly #fd: number;
  readonly #timer = setInterval(() => this.#poll(), POLL_MS);

  constructor(path: string) {
    super();
    this.#fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  }

  #poll(): void {
    try {
      for (let [left, size] = [MOST_CHUNKS, readSync(this.#fd, chunk)]; size > 0; size = readSync(this.#fd, chunk)) {
        this.write(Buffer.from(chunk.subarray(0, size)));
        if (--left === 0) return;
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EAGAIN") return;
      throw error;
    }
    clearInterval(this.#timer);
    closeSync(this.#fd);
    this.end();
  }
}
