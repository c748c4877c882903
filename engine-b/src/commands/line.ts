import { putFrame } from "../print/frame.js";
import { setup } from "../state/memory.js";
import type { History } from "./history.js";
import { isSkipped, parseCommand } from "./parse.js";

/** Runs one line of a script on the game that is in memory, and writes its frame if that is wanted. */
export function runLine(history: Pick<History, "apply">, written: string, wanted: boolean): void {
  const line = written.trim();
  if (isSkipped(line)) return;
  const command = parseCommand(line, setup.combat);
  const refusal = typeof command === "string" ? command : history.apply(command);
  if (wanted) putFrame(line, refusal);
}
