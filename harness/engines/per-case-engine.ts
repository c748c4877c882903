import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Answer, type Case, UNNAMED_ERROR } from "../core/case.js";
import { shellWord } from "../core/words.js";
import { Child } from "./child.js";
import type { Engine, Limits, Request } from "./engine.js";
import { scratchFolder } from "./reaper.js";

/** Stands for the setup's file in a command that has no batch mode. */
export const SETUP_SLOT = "{setup}";
const REFUSED = 2;

/** Started once for each case, with the setup as a file and the script on standard input. */
export class PerCaseEngine implements Engine {
  #file: string | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #child: Child | undefined;
  #closed = false;

  constructor(
    private readonly command: string,
    private readonly limits: Limits,
    private readonly skips: (line: string) => boolean = () => false,
  ) {}

  ask({ asked }: Request): Promise<Answer> {
    const answer = this.#last.then(() => this.#run(asked));
    this.#last = answer.catch(() => {});
    return answer;
  }

  close(): void {
    this.#closed = true;
    this.#child?.kill();
  }

  #run(asked: Case): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.#closed) return;
      const asSaved = (text: string): string => (asked.via ? `\uFEFF${text.replaceAll("\n", "\r\n")}` : text);
      this.#file ??= join(scratchFolder(), "setup.json");
      writeFileSync(this.#file, asSaved(`${JSON.stringify(asked.setup, null, 2)}\n`));
      const child = new Child(this.command.split(SETUP_SLOT).join(shellWord(this.#file)));
      this.#child = child;
      const finish = (answer: Answer): void => {
        clearTimeout(timer);
        child.kill();
        if (!this.#closed) resolve(answer);
      };
      const { timeoutMs, maxReplyBytes } = this.limits;
      const timer = setTimeout(
        () => finish(child.fault("hang", `gave no answer in time: ${timeoutMs / 1000} s`)),
        timeoutMs,
      );
      const chunks: Buffer[] = [];
      let bytes = 0;
      child.stdout.on("data", (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes <= maxReplyBytes) chunks.push(chunk);
        else finish(child.fault("crash", `answered more than the limit: ${maxReplyBytes} bytes`));
      });
      child.stdin.end(asSaved(asked.script.map((line) => `${line}\n`).join("")));
      child.ended.then((exit) => {
        const startError = child.startError(exit);
        if (startError) reject(startError);
        if (exit.code === REFUSED && bytes === 0) finish({ error: UNNAMED_ERROR });
        else if (exit.code !== 0) finish(child.fault("crash", exit.how));
        else finish(this.#frames(child, Buffer.concat(chunks).toString(), asked.script));
      });
    });
  }

  /** Loses no byte: equal frames mean equal output. */
  #frames(child: Child, output: string, script: string[]): Answer {
    if (!output.endsWith("\n")) return child.fault("crash", "ended its output without a line feed");
    const printed = output.slice(0, -1).split("\n\n");
    const due = 1 + script.filter((line) => !this.skips(line)).length;
    if (printed.length !== due)
      return child.fault("crash", `answered the wrong number of frames: ${printed.length}, not ${due}`);
    let next = 1;
    return { frames: [printed[0], ...script.map((line) => (this.skips(line) ? "" : printed[next++]))] };
  }
}
