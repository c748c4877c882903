import type { Answer, Case } from "../core/case.js";

export interface Limits {
  /** For one case. */
  timeoutMs: number;
  maxReplyBytes: number;
}

export const DEFAULT_LIMITS: Limits = { timeoutMs: 10_000, maxReplyBytes: 64 * 2 ** 20 };

/** Fields of a request that ask for less or more than the frames. */
export interface Hints {
  show?: number[];
  keys?: boolean;
}

let lastId = 0;

export class Request {
  readonly id = ++lastId;
  /** Encoded once, for both engines. */
  readonly line: Buffer;
  /** The first reply to it. Engines mostly agree to the byte, and then the second needs no parsing. */
  firstReply?: { bytes: Buffer; answer: Answer };

  constructor(
    readonly asked: Case,
    hints?: Hints,
  ) {
    this.line = Buffer.from(`${JSON.stringify({ id: this.id, setup: asked.setup, script: asked.script, ...hints })}\n`);
  }
}

export interface Engine {
  /** Rejects only if the command cannot be started; all else that goes wrong is an answer. */
  ask(request: Request): Promise<Answer>;
  /** Kills the processes. Requests still open never settle. */
  close(): void;
}
