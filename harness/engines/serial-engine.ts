import type { Answer } from "../core/case.js";
import { type Child, hangAfter } from "./child.js";
import { CLOSED, type Engine, type Farewell, type Limits, type Request, type StartAllowance } from "./engine.js";
import { Patience } from "./patience.js";
import { pauseIfDue } from "./stopping.js";

/** Starts one case. It returns the process too, if it has started one. */
export type Runner = (request: Request) => { answer: Promise<Answer>; child?: Child };

/** An engine that runs one case at a time: a function in this thread, or a command with no batch mode. */
export class SerialEngine implements Engine {
  readonly #patience = new Patience();
  #last: Promise<unknown> = Promise.resolve();
  #open: { reject(reason: unknown): void; child?: Child } | undefined;
  #closed = false;

  constructor(
    private readonly runner: Runner,
    private readonly limits: Limits,
    private readonly startAllowance?: StartAllowance,
  ) {}

  /** A rejection means that the engine is closed or cannot start, so it passes on to the requests behind it. */
  ask(request: Request): Promise<Answer> {
    const answer = this.#last.then(() => pauseIfDue()?.then(() => this.#run(request)) ?? this.#run(request));
    this.#last = answer;
    return answer;
  }

  async finish(): Promise<Farewell> {
    return { stderr: this.#open?.child?.stderr ?? "" };
  }

  close(): void {
    this.#closed = true;
    this.#patience.cancel();
    this.#open?.child?.kill();
    this.#open?.reject(CLOSED);
  }

  #run(request: Request): Promise<Answer> {
    if (this.#closed) throw CLOSED;
    const { timeoutMs } = this.limits;
    const { answer, child } = this.runner(request);
    return new Promise((resolve, reject) => {
      const open = { reject, child, isOver: false };
      const finish = (given: Answer): void => {
        if (!open.isOver) this.#patience.cancel();
        open.isOver = true;
        child?.kill();
        resolve(given);
      };
      const hang = (): void => finish(hangAfter(timeoutMs, child));
      this.#open = open;
      this.#patience.wait(request.timeoutMs ?? timeoutMs, async () => {
        const allowanceMs = (await this.startAllowance?.(request)) ?? 0;
        if (!open.isOver && !this.#closed) this.#patience.wait(allowanceMs, hang);
      });
      answer.then(finish, reject);
    });
  }
}
