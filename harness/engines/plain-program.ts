/** An engine that knows no protocol: a program that is started once for each case. No shell comes between. */

import { isUtf8 } from "node:buffer";
import type { Answer } from "../core/case.js";
import { invocationOf, UNSENDABLE, wordsOf } from "../core/program.js";
import { showValue } from "../core/show-value.js";
import { nowMs } from "../core/timers.js";
import { Channels } from "./channels.js";
import { Child, type Launch } from "./child.js";
import type { Engine, Limits } from "./engine.js";
import { refuseMissingFile } from "./missing-file.js";
import { withHome } from "./named-paths.js";
import { type Runner, SerialEngine } from "./serial-engine.js";

export interface PlainProgram {
  words: string[];
  /** The variables that it has beside the rig's, or lacks. */
  settings: NodeJS.ProcessEnv;
  /** If it runs in a copy: an argument that is a path of the checkout leads there. */
  copy?: { top: string; root: string };
}

/** A case may take this many times as long as the program's quickest one did, beside its timeout. */
const START_MARGIN = 2;
const quickestMs = new Map<string, number>();

/** Words such as `LC_ALL=C` in front set variables. */
export function plainProgram(text: string): PlainProgram {
  const words = wordsOf(withHome(text));
  const first = Math.max(
    0,
    words.findIndex((word) => !/^[A-Za-z_]\w*=/.test(word)),
  );
  const settings = Object.fromEntries(words.slice(0, first).map((word) => word.split(/=(.*)/s)));
  return { words: words.slice(first), settings };
}

export function openProgram({ words, settings, copy }: PlainProgram, launch: Launch, limits: Limits): Engine {
  const { cwd } = launch;
  const [[command, ...fixed], env] = [words, { ...process.env, ...settings }];
  const key = JSON.stringify([words, cwd]);
  let free: Channels | undefined;
  let hasWorked = false;
  const answerOf = async (child: Child, used: Channels): Promise<Answer> => {
    const ended = await child.whole(limits.maxReplyBytes);
    free = used;
    if ("fault" in ended) return ended;
    if (ended.code === undefined) return child.fault("crash", ended.how);
    if (ended.code !== 0 && !hasWorked) refuseMissingFile(launch, child.stderr);
    hasWorked ||= ended.code === 0;
    quickestMs.set(key, Math.min(nowMs() - child.startedAt, quickestMs.get(key) ?? Number.POSITIVE_INFINITY));
    return { frames: [programFrame(ended.code, ended.output)], stderr: child.stderr };
  };
  const unsendable = { answer: Promise.resolve({ error: UNSENDABLE }) };
  const runner: Runner = ({ asked }) => {
    const { args, stdin } = invocationOf(asked);
    if (args.some((one) => one.includes("\0"))) return unsendable;
    try {
      // A process that was killed may still hold the last ones.
      const channels = free ?? new Channels();
      free = undefined;
      const all = [...fixed, ...args.map((one) => (copy && one.startsWith(`${copy.top}/`) ? copy.root + one : one))];
      const child = channels.lend(
        stdin,
        (streams) => new Child({ ...launch, command }, { ...streams, args: all, env }),
      );
      return { child, answer: answerOf(child, channels) };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "E2BIG") return unsendable;
      throw error;
    }
  };
  return new SerialEngine(runner, limits, async () => START_MARGIN * (quickestMs.get(key) ?? 0));
}

/** As a function's result. No byte is lost: a line keeps its line feed, and one that is not UTF-8 shows its bytes. */
function programFrame(exitCode: number, output: Buffer): string {
  const lines = output.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? [];
  const stdout = lines
    .map((line) => Buffer.from(line, "latin1"))
    .map((bytes) => (isUtf8(bytes) ? bytes.toString() : { bytes: bytes.toString("hex").replace(/..(?=.)/g, "$& ") }));
  return showValue("result", { exitCode, stdout });
}
