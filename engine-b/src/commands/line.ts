import { putFrame } from "../print/frame.js";
import type { History } from "./history.js";
import { isSkipped, parseCommand } from "./parse.js";

/** Runs one line of a script, and writes its frame if that is wanted. */
export function runLine(history: Pick<History, "apply">, written: string, wanted: boolean): void {
  const line = written.trim();
  if (isSkipped(line)) return;
  const command = parseCommand(line);
  const refusal = typeof command === "string" ? command : history.apply(command);
  if (wanted) putFrame(line, refusal);
}
