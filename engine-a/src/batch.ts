// One request of `batch`, and its reply (CLI-3 to CLI-6).
import * as detail from "./detail.js";
import { Invalid } from "./errors.js";
import { lineFrame, positionFrame } from "./frame.js";
import { keyOf } from "./keys.js";
import { readLevel } from "./level.js";
import type { Stock } from "./registry.js";
import { Session } from "./session.js";
import { isObject } from "./shape.js";

interface Request {
  id: string | number;
  setup: unknown;
  script: string[];
  from?: unknown;
  show?: unknown;
  keys?: unknown;
}

/** CLI-4 */
function isRequest(value: unknown): value is Request {
  return (
    isObject(value) &&
    (typeof value.id === "string" || Number.isSafeInteger(value.id)) &&
    "setup" in value &&
    Array.isArray(value.script) &&
    value.script.every((line) => typeof line === "string" && !line.includes("\n"))
  );
}

function readRequest(line: string): Request | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return isRequest(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** CLI-5 */
function wantedBy({ from, show }: Request): (index: number) => boolean {
  const first = typeof from === "number" ? from : 0;
  const listed = Array.isArray(show) ? new Set(show) : undefined;
  return (index) => index >= first && (!listed || listed.has(index));
}

function runScript(session: Session, request: Request): { frames: string[]; keys?: string[] } {
  const isWanted = wantedBy(request);
  const frames: string[] = [];
  const keys: string[] | undefined = request.keys === true ? [] : undefined;
  const record = (print: () => string): void => {
    const wanted = isWanted(frames.length);
    frames.push(wanted ? print() : "");
    keys?.push(wanted ? keyOf(session) : "");
  };
  record(() => positionFrame(session.state));
  for (const line of request.script) {
    const outcome = session.runLine(line);
    record(() => lineFrame(session.state, outcome));
  }
  return { frames, keys };
}

export function reply(line: string, stock: Stock): object {
  const request = readRequest(line);
  if (!request) return { id: null, error: "invalid request", detail: detail.BAD_REQUEST };
  try {
    return { id: request.id, ...runScript(new Session(readLevel(request.setup, stock)), request) };
  } catch (error) {
    if (!(error instanceof Invalid)) throw error;
    return { id: request.id, error: "invalid level", detail: error.message };
  }
}
