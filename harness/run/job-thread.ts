// The thread in which one job runs.

import { parentPort, workerData } from "node:worker_threads";
import { isTrouble, messageOf, RigError } from "../core/errors.js";
import { watchHooks } from "../core/hooks.js";
import { withCasesRevived, withCasesWritten } from "../core/written.js";
import { loadGame } from "../engines/game-module.js";
import { endProcesses } from "../engines/reaper.js";
import { Job } from "./job.js";
import { type FromThread, PULSE, type ThreadData, type ToThread } from "./thread.js";

const BEAT_MS = 200;

const { module, pulse } = workerData as ThreadData;
const post = (message: FromThread): void => parentPort?.postMessage(message);

const hookNumbers = new Map<string, number>();
watchHooks({
  enter(name, seeded) {
    if (!hookNumbers.has(name)) {
      hookNumbers.set(name, hookNumbers.size);
      post({ type: "hook", name });
    }
    pulse[PULSE.lastHook] = hookNumbers.get(name) ?? 0;
    pulse[PULSE.lastSeed] = seeded?.seed ?? Number.NaN;
    pulse[PULSE.isEdge] = Number(seeded?.edge === true);
    pulse[PULSE.open]++;
    pulse[PULSE.beat]++;
  },
  leave: () => pulse[PULSE.open]--,
});
const { game } = await loadGame(undefined, module);
setInterval(() => pulse[PULSE.beat]++, BEAT_MS);

let job: Job | undefined;
const running = new Map<number, AbortController>();
parentPort?.on("message", async (message: ToThread) => {
  if (message.type === "setup") job = new Job(game, message.setup);
  if (message.type === "cancel") running.get(message.id)?.abort();
  if (message.type === "end") {
    await job?.end();
    await endProcesses();
    process.exit();
  }
  if (message.type !== "task" || !job) return;
  const { id, task, input, excuses } = message;
  const stop = new AbortController();
  running.set(id, stop);
  try {
    const tell = (value: unknown): void => post({ type: "told", id, value: withCasesWritten(value) });
    const value = await job.ask(task, withCasesRevived(input), { excuses, signal: stop.signal, tell });
    post({ type: "done", id, value: withCasesWritten(value) });
  } catch (error) {
    const code = error instanceof RigError ? error.code : isTrouble(error) ? "engine" : undefined;
    post({ type: "failed", id, code, message: messageOf(error), stack: (error as Error)?.stack });
  }
  running.delete(id);
});
