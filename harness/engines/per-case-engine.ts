import { isUtf8 } from "node:buffer";
import { join } from "node:path";
import { type Answer, stepText, UNNAMED_ERROR } from "../core/case.js";
import { shellWord } from "../core/words.js";
import { writeText } from "../files/json.js";
import { Child, type Launch } from "./child.js";
import { CLOSED, type Engine, type Limits, type Request, type StartAllowance } from "./engine.js";
import { Patience } from "./patience.js";
import { scratchFolder } from "./reaper.js";
import { NOT_UTF8 } from "./reply.js";

/** Stands for the setup's file in a command that has no batch mode. */
export const SETUP_SLOT = "{setup}";
const REFUSED = 2;

/** What the game says of an engine's files and output. */
export interface Manner {
  skips?(line: string): boolean;
  saved?(text: string): string;
}

/** Started once for each case, with the setup as a file and the script on standard input. */
export class PerCaseEngine implements Engine {
  readonly #patience = new Patience();
  #file: string | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #child: Child | undefined;
  #closed = false;

  constructor(
    private readonly launch: Launch,
    private readonly limits: Limits,
    private readonly manner: Manner,
    private readonly startAllowance?: StartAllowance,
  ) {}

  ask(request: Request): Promise<Answer> {
    const answer = this.#last.then(() => this.#run(request));
    this.#last = answer.catch(() => {});
    return answer;
  }

  async finish(): Promise<{ stderr: string }> {
    return { stderr: this.#child?.stderr ?? "" };
  }

  close(): void {
    this.#closed = true;
    this.#patience.cancel();
    this.#child?.kill();
  }

  #run(request: Request): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw CLOSED;
      const { saved = (text: string): string => text } = this.manner;
      const lines = request.asked.script.map(stepText);
      this.#file ??= join(scratchFolder(), "setup.json");
      writeText(this.#file, saved(`${JSON.stringify(request.asked.setup, null, 2)}\n`));
      const child = new Child({
        ...this.launch,
        command: this.launch.command.split(SETUP_SLOT).join(shellWord(this.#file)),
      });
      this.#child = child;
      let open = true;
      const finish = (answer: Answer): void => {
        if (!open) return;
        open = false;
        this.#patience.cancel();
        child.kill();
        if (this.#closed) reject(CLOSED);
        else resolve(answer);
      };
      const { timeoutMs, maxReplyBytes } = this.limits;
      const hang = (): void => finish(child.fault("hang", `gave no answer in time: ${timeoutMs / 1000} s`));
      this.#patience.wait(request.timeoutMs ?? timeoutMs, async () => {
        const allowanceMs = (await this.startAllowance?.(request)) ?? 0;
        if (open) this.#patience.wait(allowanceMs, hang);
      });
      const chunks: Buffer[] = [];
      let bytes = 0;
      child.stdout.on("data", (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes <= maxReplyBytes) chunks.push(chunk);
        else finish(child.fault("crash", `answered more than the limit: ${maxReplyBytes} bytes`));
      });
      child.stdin.end(saved(lines.map((line) => `${line}\n`).join("")));
      child.ended.then(({ code, how }) => {
        if (code === REFUSED && bytes === 0) finish({ error: UNNAMED_ERROR, detail: child.stderr || undefined });
        else if (code !== 0) finish(child.fault("crash", how, code));
        else finish(this.#frames(child, Buffer.concat(chunks), lines));
      }, reject);
    });
  }

  /** Splits the output into frames so that no byte is lost: equal frames mean equal output. */
  #frames(child: Child, bytes: Buffer, lines: string[]): Answer {
    const { skips = (): boolean => false } = this.manner;
    if (!isUtf8(bytes)) return child.fault("crash", NOT_UTF8);
    const output = bytes.toString();
    if (!output.endsWith("\n")) return child.fault("crash", "ended its output without a line feed");
    const printed = output.slice(0, -1).split("\n\n");
    const due = 1 + lines.filter((line) => !skips(line)).length;
    if (printed.length !== due)
      return child.fault("crash", `answered the wrong number of frames: ${printed.length}, not ${due}`);
    let next = 1;
    return { frames: [printed[0], ...lines.map((line) => (skips(line) ? "" : printed[next++]))] };
  }
}
