import type { Answer } from "../core/case.js";
import { messageOf } from "../core/errors.js";
import { replyOf } from "../core/function-engine.js";
import type { FunctionEngine, PureEngine } from "../core/game.js";
import type { Engine, Limits, Request } from "./engine.js";
import { Patience } from "./patience.js";

/** A function engine in the rig's own thread. It is quick, but nothing can end a loop that never awaits. */
export class InlineEngine implements Engine {
  readonly #patience = new Patience();
  #last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly engine: FunctionEngine | PureEngine,
    private readonly limits: Limits,
  ) {}

  ask(request: Request): Promise<Answer> {
    const answer = this.#last.then(() => this.#run(request));
    this.#last = answer;
    return answer;
  }

  close(): void {
    this.#patience.cancel();
  }

  #run(request: Request): Promise<Answer> {
    const { timeoutMs } = this.limits;
    return new Promise((resolve) => {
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
      replyOf(this.engine, JSON.parse(request.line)).then(finish, (error) =>
        finish({ fault: "crash", message: "threw outside a step", stderr: error?.stack ?? messageOf(error) }),
      );
    });
  }
}
