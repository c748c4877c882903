import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { PassThrough, type Readable, type Writable } from "node:stream";
import type { Fault } from "../core/case.js";
import { RigError } from "../core/errors.js";
import { nowMs } from "../core/timers.js";
import type { Streams } from "./channels.js";
import { killGroup, watchGroup } from "./reaper.js";
import { withWholeStderr } from "./whole-stderr.js";

const STDERR_TAIL_BYTES = 8000;

/** A shell command, and the folder that it runs in. */
export interface Launch {
  command: string;
  cwd?: string;
  onStderr?(bytes: Uint8Array): void;
}

/** `child` is the engine's process, if it has one. */
export function hangAfter(timeoutMs: number, child?: Child): Fault {
  return { fault: "hang", message: `gave no answer in time: ${timeoutMs / 1000} s`, stderr: child?.stderr ?? "" };
}

export interface Exit {
  code: number | undefined;
  /** Such as "exited with code 3". */
  how: string;
}

/** A shell command in a process group of its own, so that killing it kills what it started too. */
export class Child {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Settles when it has ended and its output has been read. Rejects if the system could not start it. */
  readonly ended: Promise<Exit>;
  readonly startedAt = nowMs();
  readonly #pid: number | undefined;
  #stderr = Buffer.alloc(0);

  /** With `direct`, the command is a program's name or path, and no shell starts it. */
  constructor({ command, cwd, onStderr }: Launch, direct?: Streams & { args: string[]; env: NodeJS.ProcessEnv }) {
    const { args = [], env: given, stdio } = direct ?? {};
    const env = onStderr ? withWholeStderr(given ?? process.env) : given;
    const child = spawn(command, args, { shell: !direct, detached: true, cwd, env, stdio });
    const { stdout, stderr } = direct ?? (child as ChildProcessWithoutNullStreams);
    this.#pid = child.pid;
    if (child.pid !== undefined) watchGroup(child.pid, child);
    this.stdin = child.stdin ?? new PassThrough();
    this.stdout = stdout;
    // A broken pipe means that it has ended, which `ended` tells.
    this.stdin.on("error", () => {});
    stderr.on("data", (chunk: Buffer) => {
      onStderr?.(chunk);
      this.#stderr = Buffer.concat([this.#stderr, chunk.subarray(-STDERR_TAIL_BYTES)]).subarray(-STDERR_TAIL_BYTES);
    });
    // What an engine left running would hold the pipes open. A plain program's children may still be writing its output.
    if (!direct) child.once("exit", () => this.kill());
    const exited = new Promise<Exit>((resolve, reject) => {
      child.once("error", ({ message }) => reject(new RigError("engine", `cannot start "${command}": ${message}`)));
      child.once("close", (code, signal) =>
        resolve({ code: code ?? undefined, how: signal ? `was killed by ${signal}` : `exited with code ${code}` }),
      );
    });
    const drained = direct ? [once(stdout, "close"), once(stderr, "close")] : [];
    this.ended = Promise.all([exited, ...drained]).then(() => exited);
  }

  /** Waits for its end, and gives all that it wrote. It is killed once it has written more than the limit. */
  async whole(mostBytes: number): Promise<(Exit & { output: Buffer }) | Fault> {
    const chunks: Buffer[] = [];
    let bytes = 0;
    this.stdout.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= mostBytes) chunks.push(chunk);
      else this.kill();
    });
    const exit = await this.ended;
    if (bytes > mostBytes) return this.fault("crash", `answered more than the limit: ${mostBytes} bytes`);
    return { ...exit, output: Buffer.concat(chunks) };
  }

  /** The end of what it has written to standard error. */
  get stderr(): string {
    return this.#stderr.toString().trimEnd();
  }

  kill(): void {
    if (this.#pid !== undefined) killGroup(this.#pid);
  }

  fault(fault: Fault["fault"], message: string, exitCode?: number): Fault {
    return { fault, message, stderr: this.stderr, exitCode };
  }
}
