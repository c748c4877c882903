// The thread in which one job runs.
import { parentPort, workerData } from "node:worker_threads";
import type { AnyCase } from "../core/case.js";
import { isTrouble, messageOf, RigError } from "../core/errors.js";
import { watchHooks } from "../core/hooks.js";
import { loadGame } from "../engines/game-module.js";
import { doTask, Job } from "./job.js";
import { type FromThread, PULSE, type ThreadData, type ToThread } from "./job-messages.js";

const BEAT_MS = 200;

const { module, pulse: shared } = workerData as ThreadData;
const pulse = new Float64Array(shared);
const post = (message: FromThread): void => parentPort?.postMessage(message);

const hookNumbers = new Map<string, number>();
watchHooks({
  enter(name, seed) {
    if (!hookNumbers.has(name)) {
      hookNumbers.set(name, hookNumbers.size);
      post({ type: "hook", name });
    }
    pulse[PULSE.hook] = hookNumbers.get(name) ?? 0;
    pulse[PULSE.seed] = seed ?? Number.NaN;
    pulse[PULSE.open]++;
    pulse[PULSE.beat]++;
  },
  leave: () => pulse[PULSE.open]--,
});
const { game } = await loadGame(undefined, module);
setInterval(() => pulse[PULSE.beat]++, BEAT_MS);

let job: Job;
const running = new Map<number, AbortController>();
parentPort?.on("message", async (message: ToThread) => {
  if (message.type === "setup") job = new Job(game, message.setup);
  if (message.type === "cancel") running.get(message.id)?.abort();
  if (message.type !== "task") return;
  const { id, task, input } = message;
  const stop = new AbortController();
  running.set(id, stop);
  try {
    const onSmaller = (best: AnyCase): void => post({ type: "smaller", id, best });
    post({ type: "done", id, output: await doTask(job, task, input, { signal: stop.signal, onSmaller }) });
  } catch (error) {
    const code = error instanceof RigError ? error.code : isTrouble(error) ? "engine" : undefined;
    post({ type: "failed", id, code, message: messageOf(error), stack: (error as Error)?.stack });
  }
  running.delete(id);
});
