import type { Answer } from "../core/case.js";
import { messageOf } from "../core/errors.js";
import { replyOf } from "../core/function-engine.js";
import type { FunctionEngine, PureEngine } from "../core/game.js";
import { CLOSED, type Engine, type Limits, type Request } from "./engine.js";
import { Patience } from "./patience.js";
import { pauseIfDue } from "./stopping.js";

/** A function engine in the rig's own thread. It is quick, but nothing can end a loop that never awaits. */
export class InlineEngine implements Engine {
  readonly #patience = new Patience();
  #last: Promise<unknown> = Promise.resolve();
  #rejectOpen: ((reason: unknown) => void) | undefined;
  #closed = false;

  constructor(
    private readonly engine: FunctionEngine | PureEngine,
    private readonly limits: Limits,
  ) {}

  /** Only `close` rejects a request, and so each rejection passes on to the requests behind it. */
  ask(request: Request): Promise<Answer> {
    const answer = this.#last.then(() => pauseIfDue()?.then(() => this.#run(request)) ?? this.#run(request));
    this.#last = answer;
    return answer;
  }

  close(): void {
    this.#closed = true;
    this.#patience.cancel();
    this.#rejectOpen?.(CLOSED);
  }

  #run(request: Request): Promise<Answer> {
    const { timeoutMs } = this.limits;
    return new Promise((resolve, reject) => {
      if (this.#closed) throw CLOSED;
      this.#rejectOpen = reject;
      let open = true;
      const finish = (answer: Answer): void => {
        if (open) this.#patience.cancel();
        open = false;
        resolve(answer);
      };
      this.#patience.wait(request.timeoutMs ?? timeoutMs, () =>
        finish({ fault: "hang", message: `gave no answer in time: ${timeoutMs / 1000} s`, stderr: "" }),
      );
      // Each engine parses its own copy, so that none can change another's input.
      replyOf(this.engine, JSON.parse(request.line)).then(
        (reply) => finish(request.extra && "frames" in reply ? { frames: reply.frames, extra: { ...reply } } : reply),
        (error) =>
          finish({ fault: "crash", message: "threw outside a step", stderr: error?.stack ?? messageOf(error) }),
      );
    });
  }
}
