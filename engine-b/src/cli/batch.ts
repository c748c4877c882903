import type { CardFolder } from "../card-folder.js";
import { History } from "../commands/history.js";
import { runLine } from "../commands/line.js";
import { explainLevel, REQUEST_SHAPE } from "../input/faults.js";
import { type Fields, isObject, parseJson } from "../input/fields.js";
import { loadLevel } from "../input/level.js";
import { KeyList } from "../keys.js";
import { putPosition } from "../print/frame.js";
import { jsonPhrase, position, put, putJson, takeBytes } from "../print/writer.js";
import { readLines, writeOut } from "./stdio.js";
import { tuneForManyRequests } from "./tuning.js";

const [BETWEEN, END_OF_LIST, END_OF_REPLY] = ['","', '"]', "}\n"].map(jsonPhrase);
/** Output waits for no more than this many bytes, so memory does not grow with a script. */
const FLUSH_AT = 1 << 16;

interface Request extends Fields {
  readonly id: string | number;
  readonly script: readonly string[];
}

/** CLI-4 */
function isRequest(value: unknown): value is Request {
  return (
    isObject(value) &&
    (typeof value.id === "string" || Number.isSafeInteger(value.id)) &&
    value.setup !== undefined &&
    Array.isArray(value.script) &&
    value.script.every((line) => typeof line === "string" && !line.includes("\n"))
  );
}

/** CLI-5 */
function wantedFrames({ from, show }: Request): (index: number) => boolean {
  const first = typeof from === "number" ? from : 0;
  const listed = Array.isArray(show) ? new Set(show) : undefined;
  return (index) => index >= first && (!listed || listed.has(index));
}

function flush(): void {
  writeOut(takeBytes(0));
}

/** For a request whose level is in memory. */
function putFrames(request: Request): void {
  const { script } = request;
  const isWanted = wantedFrames(request);
  const keys = request.keys === true ? new KeyList() : undefined;
  const history = new History();
  putJson(`{"id":${JSON.stringify(request.id)},"frames":["`);
  if (isWanted(0)) putPosition();
  keys?.add(isWanted(0));
  for (let index = 0; index < script.length; index++) {
    const wanted = isWanted(index + 1);
    put(BETWEEN);
    runLine(history, script[index], wanted);
    keys?.add(wanted);
    if (position() > FLUSH_AT) flush();
  }
  put(END_OF_LIST);
  keys?.put();
  put(END_OF_REPLY);
}

function putError(id: Request["id"] | null, error: string, detail: string): void {
  putJson(`${JSON.stringify({ id, error, detail })}\n`);
}

function putReply(line: string, folder: CardFolder): void {
  tuneForManyRequests();
  const request = parseJson(line);
  if (!isRequest(request)) {
    putError(null, "invalid request", REQUEST_SHAPE);
    return;
  }
  try {
    loadLevel(request.setup, folder);
  } catch (error) {
    putError(request.id, "invalid level", explainLevel(error, request.setup));
    return;
  }
  putFrames(request);
}

/** CLI-3 */
export function batch(folder: CardFolder): void {
  readLines((line) => {
    putReply(line, folder);
    flush();
  });
}
