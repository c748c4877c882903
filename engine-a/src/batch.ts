// One request of `batch`, and its reply (CLI-3 to CLI-6).
import * as detail from "./detail.js";
import { Invalid } from "./errors.js";
import { outcomeLines, positionLines } from "./frame.js";
import { keyOf } from "./keys.js";
import { readLevel } from "./level.js";
import type { Stock } from "./registry.js";
import { ReplyWriter } from "./reply-writer.js";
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

/** Matches every line that starts a replay (CMD-10). */
const REPLAYS = /^\s*(?:undo|load)/i;

function runScript(session: Session, request: Request): Buffer {
  const isWanted = wantedBy(request);
  const keys: string[] | undefined = request.keys === true ? [] : undefined;
  const writer = new ReplyWriter();
  let index = 0;
  const record = (print: () => string[]): void => {
    const wanted = isWanted(index++);
    writer.writeFrame(wanted ? print() : []);
    keys?.push(wanted ? keyOf(session) : "");
  };
  writer.writeJson(`{"id":${JSON.stringify(request.id)},"frames":[`);
  record(() => positionLines(session.state));
  const lastReplay = request.script.findLastIndex((line) => REPLAYS.test(line));
  for (let place = 0; place < request.script.length; place++) {
    // A checkpoint that is made from here on would never be used.
    if (place >= lastReplay) session.checkpoints.close();
    const outcome = session.runLine(request.script[place]);
    writer.writePunctuation(",");
    record(() => outcomeLines(session.state, outcome));
  }
  writer.writeJson(keys ? `],"keys":${JSON.stringify(keys)}}` : "]}");
  return writer.finish();
}

function errorReply(id: Request["id"] | null, error: string, detail: string): Buffer {
  return Buffer.from(`${JSON.stringify({ id, error, detail })}\n`);
}

/** The reply as a line of UTF-8. The next call may write over its bytes. */
export function reply(line: string, stock: Stock): Buffer {
  const request = readRequest(line);
  if (!request) return errorReply(null, "invalid request", detail.BAD_REQUEST);
  try {
    return runScript(new Session(readLevel(request.setup, stock)), request);
  } catch (error) {
    if (!(error instanceof Invalid)) throw error;
    return errorReply(request.id, "invalid level", error.message);
  }
}
