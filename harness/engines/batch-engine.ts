import type { Answer, Fault } from "../core/case.js";
import { nowMs } from "../core/timers.js";
import { Child, type Exit, hangAfter, type Launch } from "./child.js";
import { CLOSED, type Engine, type Farewell, type Limits, type Request, type StartAllowance } from "./engine.js";
import { Patience } from "./patience.js";
import { excerpt, parseReply, UNASKED } from "./reply.js";

const LINE_FEED = 0x0a;
/** How long a process gets to end after its input has. It is short, because a user's engine need not end at all. */
const FAREWELL_MS = 500;

interface Open {
  request: Request;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
}

/**
 * A long-lived engine that speaks the batch protocol. Requests are sent ahead of the replies. When it fails, the oldest
 * open request takes the blame, and the others go to a new process.
 */
export class BatchEngine implements Engine {
  readonly #open: Open[] = [];
  readonly #patience = new Patience();
  #child: Child | undefined;
  #childHasReplied = false;
  #partial: Buffer[] = [];
  #partialBytes = 0;
  /** What went wrong while nothing was asked. The next request takes it, or `finish` does, so that it is never lost. */
  #idleFault: Fault | undefined;
  #closed = false;

  constructor(
    private readonly launch: Launch,
    private readonly limits: Limits,
    private readonly startAllowance?: StartAllowance,
  ) {
    this.#start();
  }

  ask(request: Request): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw CLOSED;
      if (this.#idleFault) {
        resolve(this.#idleFault);
        this.#idleFault = undefined;
        return;
      }
      this.#open.push({ request, resolve, reject });
      this.#send(request);
      if (this.#open.length === 1) this.#awaitOldest();
    });
  }

  async finish(): Promise<Farewell> {
    const child = this.#child;
    this.#closed = true;
    if (child && !this.#idleFault) {
      child.stdin.end();
      await new Promise<unknown>((resolve) => {
        this.#patience.wait(FAREWELL_MS, () => resolve(undefined));
        child.ended.then(resolve, resolve);
      });
    }
    const stray = this.#idleFault ?? this.#strayPartial(child);
    this.#stop();
    return { stray, stderr: child?.stderr ?? "" };
  }

  close(): void {
    this.#closed = true;
    this.#stop();
    for (const { reject } of this.#open.splice(0)) reject(CLOSED);
  }

  #send(request: Request): void {
    const { stdin } = this.#child ?? this.#start();
    // One write for all the requests of this turn of the event loop.
    if (!stdin.writableCorked) {
      stdin.cork();
      process.nextTick(() => stdin.uncork());
    }
    stdin.write(request.bytes);
  }

  #start(): Child {
    const child = new Child(this.launch);
    child.stdout.on("data", (chunk: Buffer) => this.#read(child, chunk));
    child.ended.then(
      (exit) => this.#ended(child, exit),
      (error) => {
        this.#stop();
        for (const { reject } of this.#open.splice(0)) reject(error);
      },
    );
    this.#child = child;
    this.#childHasReplied = false;
    return child;
  }

  #stop(): void {
    this.#patience.cancel();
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
    if (!request) answer = `${UNASKED}: ${excerpt(bytes.toString())}`;
    else if (request.firstReply?.bytes.equals(bytes)) answer = request.firstReply.answer;
    else answer = parseReply(bytes, request);
    if (typeof answer === "string") {
      this.#fail(child.fault("crash", answer));
      return;
    }
    if (request) request.firstReply ??= { bytes, answer };
    this.#childHasReplied = true;
    this.#open.shift()?.resolve(answer);
    this.#awaitOldest();
  }

  #strayPartial(child: Child | undefined): Fault | undefined {
    if (this.#partialBytes === 0) return undefined;
    return child?.fault("crash", `${UNASKED}: ${excerpt(Buffer.concat(this.#partial).toString())}`);
  }

  #ended(child: Child, { how, code }: Exit): void {
    if (child !== this.#child || this.#closed) return;
    this.#fail(child.fault("crash", this.#partialBytes > 0 ? `${how} in mid-line` : how, code));
  }

  #fail(fault: Fault): void {
    this.#stop();
    const blamed = this.#open.shift();
    if (blamed) blamed.resolve(fault);
    else this.#idleFault = fault;
    for (const { request } of this.#open) this.#send(request);
    this.#awaitOldest();
  }

  #awaitOldest(): void {
    this.#patience.cancel();
    const [child, oldest] = [this.#child, this.#open.at(0)];
    if (!child || !oldest) return;
    const timeoutMs = oldest.request.timeoutMs ?? this.limits.timeoutMs;
    const ageMs = nowMs() - child.startedAt;
    const stillOpen = (): boolean => child === this.#child && oldest === this.#open[0];
    const hang = (): void => this.#fail(hangAfter(this.limits.timeoutMs, child));
    this.#patience.wait(timeoutMs, async () => {
      const allowanceMs = this.#childHasReplied ? 0 : ((await this.startAllowance?.(oldest.request)) ?? 0);
      if (stillOpen()) this.#patience.wait(allowanceMs - ageMs, hang);
    });
  }
}
