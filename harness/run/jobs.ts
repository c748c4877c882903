import type { GameModule } from "../engines/game-module.js";
import type { Rig } from "../engines/rig.js";
import { Stopped } from "../engines/stopping.js";
import { type Call, type InputOf, Job, type JobHandle, type JobSetup, type OutputOf, type Task } from "./job.js";
import { Thread } from "./thread.js";

/** A function of the game is given as long as an engine is, but at least this. Once the run's time is up, it gets less. */
const HOOK_MS = { least: 5000, hurried: 2000 };

/** A run's jobs, each started when it is first needed. With a module they run in threads, and a game that is an object runs here. */
export class Jobs {
  count = 1;
  /** Set once the run's time is up. */
  hurried = false;
  readonly #jobs: JobHandle[] = [];
  readonly #idle: number[] = [];
  readonly #waiting: ((place: number) => void)[] = [];
  #early: Thread | undefined;
  #start: (() => JobHandle) | undefined;

  /** The first thread starts here, so that it loads the game while the main thread does. */
  constructor(private readonly module: GameModule | undefined) {
    this.#early = module && new Thread(module);
  }

  setUp({ game, engines, limits }: Rig, own: Pick<JobSetup, "options" | "shrinkMs">, count = 1): void {
    const { module } = this;
    const setup = { engines, limits, ...own };
    const mostStillMs = (): number => (this.hurried ? HOOK_MS.hurried : Math.max(HOOK_MS.least, limits.timeoutMs));
    this.count = count;
    for (let place = count - 1; place >= 0; place--) this.#idle.push(place);
    this.#start = () => {
      if (!module) return new Job(game, setup);
      const thread = this.#early ?? new Thread(module);
      this.#early = undefined;
      return thread.setUp(setup, mostStillMs);
    };
  }

  /** The job in that place. One that has died is replaced. */
  at(place: number): JobHandle {
    if (!this.#start) throw new Stopped("the jobs have ended");
    if (this.#jobs[place]?.hasDied !== false) this.#jobs[place] = this.#start();
    return this.#jobs[place];
  }

  /** Runs the work on a job that has no other such work. The job may die of a case that it sweeps meanwhile, so the work gets a second try. */
  async whenFree<T>(work: (job: JobHandle) => Promise<T>): Promise<T> {
    const place = this.#idle.pop() ?? (await new Promise<number>((resolve) => this.#waiting.push(resolve)));
    try {
      const job = this.at(place);
      return await work(job).catch((error) => (job.hasDied ? work(this.at(place)) : Promise.reject(error)));
    } finally {
      const next = this.#waiting.shift();
      if (next) next(place);
      else this.#idle.push(place);
    }
  }

  ask<T extends Task>(task: T, input: InputOf<T>, call: Call): Promise<OutputOf<T>> {
    return this.whenFree((job) => job.ask(task, input, call));
  }

  async close(): Promise<void> {
    this.#start = undefined;
    await Promise.all([this.#early, ...this.#jobs].map((job) => job?.end()));
  }
}
