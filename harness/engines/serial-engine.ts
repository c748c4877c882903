import type { Answer } from "../core/case.js";
import { type Child, hangAfter } from "./child.js";
import { CLOSED, type Engine, type Farewell, type Limits, type Request, type StartAllowance } from "./engine.js";
import { Patience } from "./patience.js";
import { pauseIfDue } from "./stopping.js";

/** Starts one case. It returns the process too, if it has started one. */
export type Runner = (request: Request) => { answer: Promise<Answer>; child?: Child };

interface Open {
  request: Request;
  resolve(answer: Answer): void;
  reject(reason: unknown): void;
}

/** An engine that runs one case at a time: a function in this thread, or a command with no batch mode. */
export class SerialEngine implements Engine {
  readonly #patience = new Patience();
  /** The first is running. */
  readonly #open: Open[] = [];
  #child: Child | undefined;
  /** Why it is closed or cannot start. Every later request is rejected with it too. */
  #ended: { reason: unknown } | undefined;

  constructor(
    private readonly runner: Runner,
    private readonly limits: Limits,
    private readonly startAllowance?: StartAllowance,
  ) {}

  ask(request: Request): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.#ended) reject(this.#ended.reason);
      else if (this.#open.push({ request, resolve, reject }) === 1) this.#runNext();
    });
  }

  async finish(): Promise<Farewell> {
    return { stderr: this.#child?.stderr ?? "" };
  }

  close(): void {
    this.#end(CLOSED);
  }

  #end(reason: unknown): void {
    this.#ended ??= { reason };
    this.#patience.cancel();
    this.#child?.kill();
    for (const { reject } of this.#open.splice(0)) reject(reason);
  }

  #runNext(): void {
    if (this.#open.length === 0) return;
    const [open] = this.#open;
    const run = (): void => {
      try {
        if (!this.#ended) this.#run(open);
      } catch (error) {
        this.#end(error);
      }
    };
    const pause = pauseIfDue();
    if (pause) void pause.then(run);
    else run();
  }

  #run(open: Open): void {
    const [{ request }, { timeoutMs }] = [open, this.limits];
    const { answer, child } = this.runner(request);
    const isRunning = (): boolean => this.#open[0] === open;
    const finish = (given: Answer): void => {
      if (!isRunning()) return;
      this.#patience.cancel();
      child?.kill();
      this.#open.shift()?.resolve(given);
      this.#runNext();
    };
    this.#child = child;
    this.#patience.wait(request.timeoutMs ?? timeoutMs, async () => {
      const allowanceMs = (await this.startAllowance?.(request)) ?? 0;
      if (isRunning()) this.#patience.wait(allowanceMs, () => finish(hangAfter(timeoutMs, child)));
    });
    answer.then(finish, (error) => isRunning() && this.#end(error));
  }
}
