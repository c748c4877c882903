// The thread in which one job runs.
import { parentPort, workerData } from "node:worker_threads";
import { messageOf, RigError } from "../core/errors.js";
import { watchHooks } from "../core/hooks.js";
import { loadGame } from "../engines/game-module.js";
import { Job } from "./job.js";
import { type FromThread, PULSE, type ThreadData, type ToThread } from "./job-messages.js";

const BEAT_MS = 200;

const { module, pulse: shared } = workerData as ThreadData;
const pulse = new Float64Array(shared);
const post = (message: FromThread): void => parentPort?.postMessage(message);

const hookNumbers = new Map<string, number>();
watchHooks((hook, seed) => {
  if (!hookNumbers.has(hook)) {
    hookNumbers.set(hook, hookNumbers.size);
    post({ hook });
  }
  pulse[PULSE.hook] = hookNumbers.get(hook) ?? 0;
  pulse[PULSE.seed] = seed ?? Number.NaN;
  pulse[PULSE.beat]++;
});
const { game } = await loadGame(undefined, module);
setInterval(() => pulse[PULSE.beat]++, BEAT_MS);

let job: Record<string, (...args: unknown[]) => Promise<unknown>>;
parentPort?.on("message", async (message: ToThread) => {
  if ("setup" in message) {
    const { engines, limits, plan, shrinkMs } = message.setup;
    job = new Job({ game, engines, limits }, plan, shrinkMs) as unknown as typeof job;
    return;
  }
  const { id, method, args } = message;
  try {
    post({ id, value: await job[method](...args) });
  } catch (error) {
    const code =
      error instanceof RigError ? error.code : error instanceof Error && "syscall" in error ? "engine" : undefined;
    post({ id, error: { code, message: messageOf(error), stack: (error as Error)?.stack } });
  }
});
