import { crc32 } from "node:zlib";
import type { Answer, AnyCase } from "../core/case.js";
import { Digest } from "../core/digest.js";
import { DEFAULTS } from "../core/options.js";
import { type Written, writtenCase } from "../core/written.js";
import { Stopped } from "./stopping.js";

export interface Limits {
  /** For one case. */
  timeoutMs: number;
  maxReplyBytes: number;
}

export const MEGABYTE = 2 ** 20;
export const DEFAULT_LIMITS: Limits = { timeoutMs: DEFAULTS.timeout, maxReplyBytes: DEFAULTS.maxReply * MEGABYTE };

export const CLOSED = new Stopped("the engine was closed");

let lastId = 0;

export class Request {
  readonly id = ++lastId;
  /** The case's inputs in their plain forms. */
  readonly written: Written<Pick<AnyCase, "setup" | "script">>;
  /** The first reply to it. Engines mostly agree to the byte, and then the others need no parsing. */
  firstReply?: { bytes: Buffer; answer: Answer };
  /** In place of the engine's own limit. */
  timeoutMs?: number;
  #inputs: string | undefined;
  #bytes: Buffer | undefined;

  constructor(
    readonly asked: AnyCase,
    /** Further fields of the request. The reply's further fields then come back in its `extra`. */
    readonly extra?: object,
  ) {
    const { setup, script, valueTypes } = writtenCase(asked);
    this.written = { setup, script, valueTypes };
  }

  /** The inputs as a JSON object, made once for all engines. */
  get inputs(): string {
    this.#inputs ??= JSON.stringify({ ...this.written, ...this.extra });
    return this.#inputs;
  }

  /** Of the inputs, once they are sent. Engines in this thread need no text, and making it takes longer than most cases do. */
  get digest(): Pick<Digest, "hash" | "size"> {
    const inputs = this.#inputs;
    if (inputs !== undefined) return { hash: crc32(inputs), size: inputs.length };
    const { setup, script, valueTypes } = this.written;
    return new Digest().addJson(setup).addJson(script).addJson(valueTypes);
  }

  /** One line of the batch protocol. */
  get line(): string {
    // Some line readers, Node's own among them, end a line at U+2028 and U+2029.
    return `{"id":${this.id},${this.inputs.slice(1)}\n`.replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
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
  /** Rejects only if the engine cannot be started or is closed. All else that goes wrong is an answer. */
  ask(request: Request): Promise<Answer>;
  /** Ends the input, and waits a moment for the process to end. */
  finish(): Promise<Farewell>;
  /** Kills the processes. Requests still open reject with `CLOSED`. */
  close(): void;
}

/** Returns how much longer than its timeout the first case of a process may take, because the process has to start. */
export type StartAllowance = (request: Request) => Promise<number>;
