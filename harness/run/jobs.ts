import { Worker } from "node:worker_threads";
import { messageOf, RigError } from "../core/errors.js";
import { hookError } from "../core/hooks.js";
import type { GameModule } from "../engines/game-module.js";
import { Patience } from "../engines/patience.js";
import type { Rig } from "../engines/rig.js";
import { builtFile } from "../files/package.js";
import { Job } from "./job.js";
import { type FromThread, PULSE, type Setup, type ThreadData, type ToThread } from "./job-messages.js";

const WATCH_MS = 500;
/** A function of the game is given as long as an engine is, but at least this. */
const LEAST_HOOK_MS = 5000;
/** Most of what a job allocates dies with its case, so a large young generation saves most of the collecting. */
const YOUNG_MEGABYTES = 96;

/** One job's thread. It starts to load the game at once, and learns of the engines later. */
class Thread {
  readonly #worker: Worker;
  readonly #pulse = new Float64Array(new SharedArrayBuffer(PULSE.length * Float64Array.BYTES_PER_ELEMENT));
  readonly #hooks: string[] = [];
  readonly #calls = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  readonly #patience = new Patience();
  #lastId = 0;
  #error: Error | undefined;

  constructor(module: GameModule) {
    const workerData: ThreadData = { module, pulse: this.#pulse.buffer };
    // The caller's own flags, such as `--input-type`, may not suit a thread.
    this.#worker = new Worker(builtFile("job-thread.js"), {
      workerData,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MEGABYTES },
    });
    this.#worker.on("message", (message: FromThread) => this.#receive(message));
    this.#worker.on("error", (error) => this.#fail(this.#hookError(`ended its thread: ${messageOf(error)}`)));
    this.#worker.on("exit", (code) => this.#fail(this.#hookError(`ended its thread with exit code ${code}`)));
  }

  /** Returns a stand-in whose methods run in the thread. */
  open(setup: Setup, mostStillMs: () => number): Job {
    this.#worker.postMessage({ setup } satisfies ToThread);
    this.#watch(0, 0, mostStillMs);
    return new Proxy({} as Job, {
      get: (_, method: string) => (method === "then" ? undefined : (...args: unknown[]) => this.#call(method, args)),
    });
  }

  /** The thread's engines end with it, since its watchdog shell then loses its input. */
  async end(): Promise<void> {
    this.#patience.cancel();
    this.#calls.clear();
    await this.#worker.terminate();
  }

  #call(method: string, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#error) return reject(this.#error);
      this.#calls.set(++this.#lastId, { resolve, reject });
      this.#worker.postMessage({ id: this.#lastId, method, args } satisfies ToThread);
    });
  }

  #receive(message: FromThread): void {
    if ("hook" in message) {
      this.#hooks.push(message.hook);
      return;
    }
    const { id, value, error } = message;
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    if (!error) call?.resolve(value);
    else
      call?.reject(
        error.code
          ? new RigError(error.code, error.message)
          : Object.assign(new Error(error.message), { stack: error.stack }),
      );
  }

  #watch(lastBeat: number, stillMs: number, mostStillMs: () => number): void {
    const beat = this.#pulse[PULSE.beat];
    // Before the first beat the thread is loading the game, which the main thread has already shown to end.
    const still = beat === lastBeat && beat > 0 ? stillMs + WATCH_MS : 0;
    if (still > mostStillMs()) this.#fail(this.#hookError(`did not return within ${Math.round(still / 1000)} s`));
    else this.#patience.wait(WATCH_MS, () => this.#watch(beat, still, mostStillMs));
  }

  #hookError(what: string): RigError {
    const seed = this.#pulse[PULSE.seed];
    return hookError(
      this.#hooks[this.#pulse[PULSE.hook]] ?? "module",
      Number.isNaN(seed) || this.#hooks.length === 0 ? undefined : seed,
      what,
    );
  }

  #fail(error: Error): void {
    this.#error ??= error;
    for (const { reject } of this.#calls.values()) reject(this.#error);
    this.#calls.clear();
  }
}

/** A run's jobs, each started when it is first needed. With a module they run in threads, and a game that is an object runs here. */
export class Jobs {
  /** Once the run's time is up, a function of the game that stalls is not waited for long. */
  hurried = false;
  readonly #threads: Thread[] = [];
  readonly #jobs: Job[] = [];
  readonly #idle: Job[] = [];
  readonly #waiting: ((job: Job) => void)[] = [];
  #make: (() => Job) | undefined;
  #prepare: ((job: Job) => Promise<void>) | undefined;
  #lent = 0;
  count = 1;

  constructor(private readonly module: GameModule | undefined) {
    if (module) this.#threads.push(new Thread(module));
  }

  open(rig: Rig, { plan, shrinkMs }: Pick<Setup, "plan" | "shrinkMs">, count: number): void {
    const { module } = this;
    const { engines, limits } = rig;
    const mostStillMs = (): number => (this.hurried ? 4 * WATCH_MS : Math.max(LEAST_HOOK_MS, limits.timeoutMs));
    this.count = count;
    this.#make = () => {
      if (!module) return new Job(rig, plan, shrinkMs);
      this.#threads[this.#jobs.length] ??= new Thread(module);
      return this.#threads[this.#jobs.length].open({ engines, limits, plan, shrinkMs }, mostStillMs);
    };
  }

  get started(): readonly Job[] {
    return this.#jobs;
  }

  at(place: number): Job {
    while (this.#jobs.length <= place && this.#make) {
      const job = this.#make();
      // A job takes its calls in order, and an error here comes back with the next one.
      this.#prepare?.(job).catch(() => {});
      this.#jobs.push(job);
    }
    return this.#jobs[place];
  }

  /** Does this to every job, now or when it starts. */
  async prepare(step: (job: Job) => Promise<void>): Promise<void> {
    this.#prepare = step;
    await Promise.all(this.#jobs.map(step));
  }

  /** Runs the work on a job that has no other such work. */
  async whenFree<T>(work: (job: Job) => Promise<T>): Promise<T> {
    const job =
      this.#idle.pop() ??
      (this.#lent < this.count
        ? this.at(this.#lent++)
        : await new Promise<Job>((resolve) => this.#waiting.push(resolve)));
    try {
      return await work(job);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(job);
      else this.#idle.push(job);
    }
  }

  async close(): Promise<void> {
    this.#waiting.length = 0;
    await Promise.all(this.module ? this.#threads.map((thread) => thread.end()) : this.#jobs.map((job) => job.close()));
  }
}
