import type { Answer, Fault } from "../core/case.js";
import { Child, type Exit } from "./child.js";
import type { Engine, Limits, Request } from "./engine.js";
import { excerpt, parseReply } from "./reply.js";

const LINE_FEED = 0x0a;

interface Open {
  request: Request;
  resolve(answer: Answer): void;
  reject(error: Error): void;
}

/**
 * A long-lived engine that speaks the batch protocol. Requests are sent ahead of the replies. When it fails, the oldest
 * open request takes the blame, and the others go to a new process.
 */
export class BatchEngine implements Engine {
  readonly #open: Open[] = [];
  #child: Child | undefined;
  #hasReplied = false;
  #partial: Buffer[] = [];
  #partialBytes = 0;
  #timer: NodeJS.Timeout | undefined;
  /** What went wrong while nothing was asked; the next request takes it, so that it is never lost. */
  #idleFault: Fault | undefined;
  #closed = false;

  constructor(
    private readonly command: string,
    private readonly limits: Limits,
  ) {}

  /** Starts the process ahead of the first request. */
  warm(): this {
    this.#child ??= this.#start();
    return this;
  }

  ask(request: Request): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.#closed) return;
      if (this.#idleFault) {
        resolve(this.#idleFault);
        this.#idleFault = undefined;
        return;
      }
      this.#open.push({ request, resolve, reject });
      this.#send(request);
      if (this.#open.length === 1) this.#restartTimer();
    });
  }

  close(): void {
    this.#closed = true;
    this.#stop();
  }

  #send(request: Request): void {
    this.#child ??= this.#start();
    const { stdin } = this.#child;
    // One write for all the requests of this turn of the event loop.
    if (!stdin.writableCorked) {
      stdin.cork();
      process.nextTick(() => stdin.uncork());
    }
    stdin.write(request.line);
  }

  #start(): Child {
    const child = new Child(this.command);
    child.stdout.on("data", (chunk: Buffer) => this.#read(child, chunk));
    child.ended.then((exit) => this.#ended(child, exit));
    return child;
  }

  #stop(): void {
    clearTimeout(this.#timer);
    this.#child?.kill();
    this.#child = undefined;
    this.#partial = [];
    this.#partialBytes = 0;
  }

  #read(child: Child, chunk: Buffer): void {
    for (let start = 0; child === this.#child && start < chunk.length; ) {
      const found = chunk.indexOf(LINE_FEED, start);
      const piece = chunk.subarray(start, found < 0 ? chunk.length : found);
      start += piece.length + 1;
      this.#partial.push(piece);
      this.#partialBytes += piece.length;
      if (this.#partialBytes > this.limits.maxReplyBytes) {
        this.#fail(child.fault("crash", `answered more than the limit: ${this.limits.maxReplyBytes} bytes`));
      } else if (found >= 0) {
        const line = this.#partial.length === 1 ? piece : Buffer.concat(this.#partial);
        this.#partial = [];
        this.#partialBytes = 0;
        this.#take(child, line);
      }
    }
  }

  #take(child: Child, bytes: Buffer): void {
    const request = this.#open.at(0)?.request;
    let answer: Answer | string;
    if (!request) answer = `wrote a line unasked: ${excerpt(bytes.toString())}`;
    else if (request.firstReply?.bytes.equals(bytes)) answer = request.firstReply.answer;
    else answer = parseReply(bytes.toString(), request);
    if (typeof answer === "string") {
      this.#fail(child.fault("crash", answer));
      return;
    }
    if (request) request.firstReply = request.firstReply ? undefined : { bytes, answer };
    this.#hasReplied = true;
    this.#open.shift()?.resolve(answer);
    this.#restartTimer();
  }

  #ended(child: Child, exit: Exit): void {
    if (child !== this.#child) return;
    const startError = this.#hasReplied ? undefined : child.startError(exit);
    if (startError) {
      this.#stop();
      for (const { reject } of this.#open.splice(0)) reject(startError);
    } else {
      this.#fail(child.fault("crash", this.#partialBytes > 0 ? `${exit.how} in mid-line` : exit.how));
    }
  }

  #fail(fault: Fault): void {
    this.#stop();
    const blamed = this.#open.shift();
    if (blamed) blamed.resolve(fault);
    else this.#idleFault = fault;
    for (const { request } of this.#open) this.#send(request);
    this.#restartTimer();
  }

  #restartTimer(): void {
    clearTimeout(this.#timer);
    const [child, waiting] = [this.#child, this.#open.at(0)];
    if (!child || !waiting) return;
    const hang = (): void => {
      if (child !== this.#child || waiting !== this.#open[0]) return;
      this.#fail(child.fault("hang", `gave no answer in time: ${this.limits.timeoutMs / 1000} s`));
    };
    // Timers run before input is polled: if the rig itself was busy, the reply may be waiting.
    this.#timer = setTimeout(() => setImmediate(hang), this.limits.timeoutMs);
  }
}
