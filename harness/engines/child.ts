import type { Readable, Writable } from "node:stream";
import { execa } from "execa";
import type { Fault } from "../core/case.js";
import { UserError } from "../core/errors.js";
import { killGroup, watchGroup } from "./reaper.js";

const STDERR_TAIL_BYTES = 2000;
/** How a shell says that a command is not executable, or not found. */
const CANNOT_START = [126, 127];

export interface Exit {
  code: number | undefined;
  /** Such as "exited with code 3". */
  how: string;
}

/** A shell command in a process group of its own, so that killing it kills what it started too. */
export class Child {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Settles when it has ended and its output has been read. */
  readonly ended: Promise<Exit>;
  readonly #pid: number | undefined;
  #stderr = Buffer.alloc(0);

  constructor(readonly command: string) {
    const child = execa(command, { shell: true, detached: true, buffer: false, reject: false, cleanup: false });
    this.#pid = child.pid;
    if (child.pid !== undefined) watchGroup(child.pid);
    this.stdin = child.stdin;
    this.stdout = child.stdout;
    // A broken pipe means that it has ended, which `ended` tells.
    child.stdin.on("error", () => {});
    child.stderr.on("data", (chunk: Buffer) => {
      this.#stderr = Buffer.concat([this.#stderr, chunk.subarray(-STDERR_TAIL_BYTES)]).subarray(-STDERR_TAIL_BYTES);
    });
    // What it left running would hold the pipes open.
    child.once("exit", () => this.kill());
    this.ended = child.then(({ exitCode, signal }) => ({
      code: exitCode,
      how: signal ? `was killed by ${signal}` : `exited with code ${exitCode}`,
    }));
  }

  kill(): void {
    if (this.#pid !== undefined) killGroup(this.#pid);
  }

  fault(fault: Fault["fault"], message: string): Fault {
    return { fault, message, stderr: this.#stderr.toString().trimEnd() };
  }

  /** A mistyped command is the user's to mend, and no finding about an engine. */
  startError({ code }: Exit): UserError | undefined {
    if (code === undefined || !CANNOT_START.includes(code)) return undefined;
    return new UserError(
      `cannot start the engine "${this.command}": ${this.#stderr.toString().trim() || `exit ${code}`}`,
    );
  }
}
