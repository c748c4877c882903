/** The two ways to run a case on an engine that takes one at a time. */

import { isUtf8 } from "node:buffer";
import { join } from "node:path";
import { type Answer, UNNAMED_ERROR } from "../core/case.js";
import { badInput, messageOf } from "../core/errors.js";
import { type Asked, replyOf } from "../core/function-engine.js";
import type { FunctionEngine, PureEngine } from "../core/game.js";
import { copyOfJson, UNDEFINED_FIELD } from "../core/plain-form.js";
import { stepLine } from "../core/step-text.js";
import { shellWord } from "../core/words.js";
import { revivedCase } from "../core/written.js";
import { writeText } from "../files/json.js";
import { Child, type Launch } from "./child.js";
import type { Limits, Request } from "./engine.js";
import { scratchFolder } from "./reaper.js";
import { NOT_UTF8 } from "./reply.js";
import type { Runner } from "./serial-engine.js";

/** Stands for the setup's file in a command that has no batch mode. */
export const SETUP_SLOT = "{setup}";
const REFUSED = 2;

/** What the game says of an engine's files and output. */
export interface Manner {
  skips?(line: string): boolean;
  saved?(text: string): string;
}

/** Calls a function engine in the rig's own thread. That is quick, but nothing can end a loop that never awaits. */
export function inlineRunner(engine: FunctionEngine | PureEngine): Runner {
  // Each engine gets its own copy, so that none can change another's input.
  const copyOf = (request: Request): Asked => {
    const { setup, script, valueTypes } = request.written;
    return (valueTypes ?? request.extra)
      ? revivedCase(JSON.parse(request.inputs))
      : { setup: copyOfJson(setup), script: copyOfJson(script) };
  };
  return (request) => ({
    answer: replyOf(engine, copyOf(request)).then(
      (reply) => (request.extra && "frames" in reply ? { frames: reply.frames, extra: { ...reply } } : reply),
      (error) => ({ fault: "crash", message: "threw outside a step", stderr: error?.stack ?? messageOf(error) }),
    ),
  });
}

/** Starts the command once for each case, with the setup as a file and the script on standard input. */
export function perCaseRunner(
  { command, cwd, onStderr, ...manner }: Launch & Manner,
  { maxReplyBytes }: Limits,
): Runner {
  const { saved = (text: string): string => text } = manner;
  const file = join(scratchFolder(), "setup.json");
  const answerOf = async (child: Child, lines: string[]): Promise<Answer> => {
    child.stdin.end(saved(lines.map((line) => `${line}\n`).join("")));
    const ended = await child.whole(maxReplyBytes);
    if ("fault" in ended) return ended;
    const { code, how, output } = ended;
    if (code === REFUSED && output.length === 0) return { error: UNNAMED_ERROR, detail: child.stderr || undefined };
    return code === 0 ? framesIn(output, child, lines, manner) : child.fault("crash", how, code);
  };
  return ({ asked, written: { valueTypes = {} } }) => {
    const odd = Object.entries(valueTypes).find(([, type]) => !type.startsWith(UNDEFINED_FIELD));
    if (odd)
      throw badInput(`"${command}" has no batch mode and takes only JSON, but a case holds ${odd[1]} at ${odd[0]}`);
    writeText(file, saved(`${JSON.stringify(asked.setup, null, 2)}\n`));
    const child = new Child({ cwd, onStderr, command: command.split(SETUP_SLOT).join(shellWord(file)) });
    return { child, answer: answerOf(child, asked.script.map(stepLine)) };
  };
}

/** Splits the output into frames so that no byte is lost: equal frames mean equal output. */
function framesIn(bytes: Buffer, child: Child, lines: string[], { skips = () => false }: Manner): Answer {
  if (!isUtf8(bytes)) return child.fault("crash", NOT_UTF8);
  const output = bytes.toString();
  if (!output.endsWith("\n")) return child.fault("crash", "ended its output without a line feed");
  const printed = output.slice(0, -1).split("\n\n");
  const due = 1 + lines.filter((line) => !skips(line)).length;
  if (printed.length !== due)
    return child.fault("crash", `answered the wrong number of frames: ${printed.length}, not ${due}`);
  let next = 1;
  return { frames: [printed[0], ...lines.map((line) => (skips(line) ? "" : printed[next++]))] };
}
