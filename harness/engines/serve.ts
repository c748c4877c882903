import { once } from "node:events";
import { createInterface } from "node:readline";
import { replyOf } from "../core/function-engine.js";
import type { FunctionEngine, PureEngine } from "../core/game.js";
import { revivedCase } from "../core/written.js";
import { Leftovers } from "./leftovers.js";
import { LOADING, type Tracer } from "./tracing/record.js";

let writeReply: ((text: string) => boolean) | undefined;

/** From now on, what the program prints goes to standard error, so that a library's logging cannot spoil a reply. */
export function reserveOutput(): (text: string) => boolean {
  writeReply ??= process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return writeReply;
}

/** Speaks the batch protocol for a function engine, on standard input and output, until the input ends. */
export function serve<Step, Setup, State>(
  engine: FunctionEngine<Step, Setup, State> | PureEngine<Step>,
): Promise<void> {
  return answerRequests(engine as FunctionEngine | PureEngine, new Leftovers());
}

export async function answerRequests(
  engine: FunctionEngine | PureEngine,
  leftovers: Leftovers,
  tracer?: Tracer,
): Promise<void> {
  const write = reserveOutput();
  tracer?.tell(LOADING);
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    tracer?.start(request.withOperands === true);
    const reply = await replyOf(engine, revivedCase(request));
    await leftovers.afterCase();
    tracer?.tell(request.id);
    // A reply still in the buffer would be lost if the next case ended the process, and the wrong case be blamed.
    if (!write(`${JSON.stringify({ id: request.id, ...reply })}\n`)) await once(process.stdout, "drain");
  }
  // The rig takes a line after the last reply for a failure.
  process.once("uncaughtExceptionMonitor", (error) =>
    write(`uncaught after its last reply: ${String(error).replaceAll("\n", " ")}\n`),
  );
  await leftovers.fire();
}
