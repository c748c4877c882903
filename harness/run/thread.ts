import { Worker } from "node:worker_threads";
import { type ErrorCode, messageOf, RigError } from "../core/errors.js";
import { hookError } from "../core/hooks.js";
import { withCasesRevived, withCasesWritten } from "../core/written.js";
import type { GameModule } from "../engines/game-module.js";
import { Patience } from "../engines/patience.js";
import { orAbort, Stopped } from "../engines/stopping.js";
import { builtFile } from "../files/package.js";
import type { Call, InputOf, JobSetup, OutputOf, Task } from "./job.js";

const WATCH_MS = 500;
const ENDING_MS = 1000;
/** Most of what a job allocates dies with its case, so a large young generation saves most of the collecting. */
const YOUNG_MEGABYTES = 96;

/** The places in the numbers that a thread shares. `beat` rises while it is alive, and `open` counts its calls into the game that are under way. */
export const PULSE = { beat: 0, lastHook: 1, lastSeed: 2, isEdge: 3, open: 4, length: 5 };

export type ThreadData = { module: GameModule; pulse: Float64Array };

export type ToThread =
  | { type: "setup"; setup: JobSetup }
  | { type: "task"; id: number; task: Task; input: InputOf<Task>; excuses: Call["excuses"] }
  | { type: "cancel"; id: number }
  | { type: "end" };

export type FromThread =
  | { type: "told" | "done"; id: number; value: unknown }
  | { type: "failed"; id: number; code?: ErrorCode; message: string; stack?: string }
  /** Gives this hook the next number for `PULSE.lastHook`. */
  | { type: "hook"; name: string };

type Open = Pick<Call, "tell"> & { resolve(output: unknown): void; reject(error: unknown): void };

/** The run's end of a job's thread. The thread starts to load the game at once, and learns of the engines later. */
export class Thread {
  readonly #worker: Worker;
  readonly #pulse = new Float64Array(new SharedArrayBuffer(PULSE.length * Float64Array.BYTES_PER_ELEMENT));
  readonly #hooks: string[] = [];
  readonly #open = new Map<number, Open>();
  readonly #patience = new Patience();
  readonly #ending = new Patience();
  readonly #exited: Promise<void>;
  #lastId = 0;
  #error: Error | undefined;

  constructor(module: GameModule) {
    const workerData: ThreadData = { module, pulse: this.#pulse };
    const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_MEGABYTES };
    // The caller's own flags, such as `--input-type`, may not suit a thread.
    this.#worker = new Worker(builtFile("job-thread.js"), { workerData, execArgv: [], resourceLimits });
    this.#exited = new Promise((resolve) => this.#worker.once("exit", () => resolve()));
    this.#worker.on("message", (message: FromThread) => this.#receive(message));
    this.#worker.on("error", (error) => this.#die(`ended its thread: ${messageOf(error)}`));
    this.#worker.on("exit", (code) => this.#die(`ended its thread with exit code ${code}`));
  }

  get hasDied(): boolean {
    return this.#error instanceof RigError;
  }

  /** From now on, the thread counts as dead once it has stood still for longer than `mostStillMs` says. */
  setUp(setup: JobSetup, mostStillMs: () => number): this {
    this.#post({ type: "setup", setup });
    this.#watch(0, 0, mostStillMs);
    return this;
  }

  async ask<T extends Task>(task: T, input: InputOf<T>, { excuses, signal, tell }: Call): Promise<OutputOf<T>> {
    signal?.throwIfAborted();
    if (this.#error) throw this.#error;
    const id = ++this.#lastId;
    const output = new Promise((resolve, reject) => this.#open.set(id, { resolve, reject, tell }));
    // A thread would get a Buffer as a Uint8Array, so cases cross in their written form.
    this.#post({ type: "task", id, task, input: withCasesWritten(input), excuses });
    try {
      return (await (signal ? orAbort(signal, output) : output)) as OutputOf<T>;
    } finally {
      if (this.#open.delete(id)) this.#post({ type: "cancel", id });
    }
  }

  /**
   * Only the thread itself can collect the processes that it has started, so it gets a moment to end them. If it is stuck,
   * its engines end all the same, since its watchdog shell then loses its input.
   */
  async end(error: Error = new Stopped("the job has ended")): Promise<void> {
    this.#error ??= error;
    this.#patience.cancel();
    for (const { reject } of this.#open.values()) reject(this.#error);
    this.#open.clear();
    if (!this.hasDied) {
      this.#post({ type: "end" });
      await new Promise<void>((resolve) => {
        this.#ending.wait(ENDING_MS, resolve);
        this.#exited.then(resolve);
      });
      this.#ending.cancel();
    }
    await this.#worker.terminate();
  }

  #post(message: ToThread): void {
    this.#worker.postMessage(message);
  }

  #receive(message: FromThread): void {
    if (message.type === "hook") return void this.#hooks.push(message.name);
    const open = this.#open.get(message.id);
    if (message.type !== "told") this.#open.delete(message.id);
    if (message.type !== "failed")
      (message.type === "told" ? open?.tell : open?.resolve)?.(withCasesRevived(message.value));
    else if (message.code) open?.reject(new RigError(message.code, message.message));
    else open?.reject(Object.assign(new Error(message.message), { stack: message.stack }));
  }

  #watch(lastBeat: number, stillMs: number, mostStillMs: () => number): void {
    const beat = this.#pulse[PULSE.beat];
    // Before the first beat the thread is loading the game, which the main thread has already shown to end.
    const still = beat === lastBeat && beat > 0 ? stillMs + WATCH_MS : 0;
    if (still > mostStillMs()) this.#die(`did not return within ${Math.round(still / 1000)} s`);
    else this.#patience.wait(WATCH_MS, () => this.#watch(beat, still, mostStillMs));
  }

  /** A function of the game is blamed only if one was running. */
  #die(what: string): void {
    const [hook, seed] = [this.#hooks[this.#pulse[PULSE.lastHook]], this.#pulse[PULSE.lastSeed]];
    const blamed =
      this.#pulse[PULSE.open] > 0 &&
      hookError(hook, Number.isNaN(seed) ? undefined : { seed, edge: this.#pulse[PULSE.isEdge] > 0 }, what);
    void this.end(blamed || new RigError("hook", `a job ${what}, outside any function of the game`));
  }
}
