import { inspect } from "node:util";
import { isTrouble, messageOf } from "../core/errors.js";
import { visible } from "../core/words.js";

export const CANNOT_WORK = 2;

let lost: NodeJS.ErrnoException | undefined;

const write = process.stdout.write.bind(process.stdout);

/** Writes a line of the rig's own to standard output. */
export function print(line: string, written?: (error: unknown) => void): void {
  write(`${line}\n`, written);
}

/** Only the rig's own bug comes with a stack. */
export function errorText(error: unknown): string {
  return isTrouble(error) ? visible(`diffrig: ${error.message}`) : inspect(error);
}

/** Keeps a failed write from ending the program, which has findings and reports still to save. */
export function guardOutput(): void {
  process.stdout.on("error", (error) => {
    lost ??= error;
  });
  process.stderr.on("error", () => {});
}

export function isOutputLost(): boolean {
  return lost !== undefined;
}

/** Ends the program once its output is written. A game's module may have left a timer running. */
export async function exitWhenWritten(): Promise<never> {
  await new Promise((resolve) => write("", resolve));
  await new Promise((resolve) => process.stderr.write("", resolve));
  await new Promise(setImmediate);
  // A closed pipe is no error: a reader such as `head` closes it when it has read enough.
  if (lost && lost.code !== "EPIPE") {
    console.error(`diffrig: standard output cannot be written: ${messageOf(lost)}`);
    process.exitCode ||= CANNOT_WORK;
  }
  process.exit();
}

/** `timeout` and npm pass a signal on to a process that has got it already, with its group. */
const SAME_SIGNAL_MS = 2000;

/** Aborts at the first signal to stop, so that the run can write its reports. A later one ends it at once. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  let stoppedAt: number | undefined;
  const onSignal = (): void => {
    stoppedAt ??= performance.now();
    if (performance.now() - stoppedAt > SAME_SIGNAL_MS) process.exit(CANNOT_WORK);
    stop.abort(new Error("interrupted"));
  };
  process.on("SIGINT", onSignal).on("SIGTERM", onSignal);
  // Node does not keep `nohup`'s setting for this signal. Output that is not on a terminal stands in for that setting.
  process.on("SIGHUP", process.stdout.isTTY || process.stderr.isTTY ? onSignal : () => {});
  return stop.signal;
}
