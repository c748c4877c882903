import type { Answer, AnyCase } from "../core/case.js";
import type { Pick as MovePick } from "../core/function-engine.js";
import { DEFAULTS } from "../core/options.js";

export interface Limits {
  /** For one case. */
  timeoutMs: number;
  maxReplyBytes: number;
}

export const MEGABYTE = 2 ** 20;
export const DEFAULT_LIMITS: Limits = { timeoutMs: DEFAULTS.timeout, maxReplyBytes: DEFAULTS.maxReply * MEGABYTE };

/** Fields of a request that ask for less or more than the frames. */
export interface Hints {
  show?: number[];
  keys?: boolean;
  pick?: MovePick;
}

let lastId = 0;

export class Request {
  readonly id = ++lastId;
  /** One line of the batch protocol, made once for all engines. */
  readonly line: string;
  /** The first reply to it. Engines mostly agree to the byte, and then the others need no parsing. */
  firstReply?: { bytes: Buffer; answer: Answer };
  /** In place of the engine's own limit. */
  timeoutMs?: number;
  #bytes: Buffer | undefined;

  constructor(
    readonly asked: AnyCase,
    readonly hints?: Hints,
  ) {
    // Some line readers, Node's own among them, end a line at U+2028 and U+2029.
    this.line = `${JSON.stringify({ id: this.id, setup: asked.setup, script: asked.script, ...hints })}\n`
      .replaceAll("\u2028", "\\u2028")
      .replaceAll("\u2029", "\\u2029");
  }

  get bytes(): Buffer {
    this.#bytes ??= Buffer.from(this.line);
    return this.#bytes;
  }
}

/** What is left when an engine has been told that no more cases come. */
export interface Farewell {
  /** Output that no request asked for. */
  stray?: Answer;
  stderr: string;
}

export interface Engine {
  /** Rejects only if the engine cannot be started. All else that goes wrong is an answer. */
  ask(request: Request): Promise<Answer>;
  /** Ends the input, and waits a moment for the process to end. */
  finish?(): Promise<Farewell>;
  /** Kills the processes. Requests still open never settle. */
  close(): void;
}

/** Returns how much longer than its timeout the first case of a process may take, because the process has to start. */
export type StartAllowance = (request: Request) => Promise<number>;
