import { basename } from "node:path";
import type { Case } from "../core/case.js";
import { type Pair, type Rig, withPair } from "../engines/pair.js";
import { Pool } from "../engines/pool.js";
import { writeCase } from "../files/cases.js";
import { type Cause, causeOf, explains } from "../findings/cause.js";
import type { Failing } from "../findings/confirm.js";
import { examine } from "../findings/examine.js";
import { triage } from "../findings/triage.js";
import { addToTally } from "../measure/tally.js";
import { runCanary } from "./canary.js";
import type { Journal } from "./journal.js";
import { causeToday, type Witness } from "./known.js";
import type { Finding, Progress } from "./result.js";
import { seedsOf } from "./seeds.js";
import { sweep } from "./sweep.js";

const SAVE_EVERY_MS = 1000;
/** One seed in so many is counted for the report's heat map; a prime, so that every shard has its share. */
const TALLY_EVERY = 23;

export interface RunOptions {
  jobs: number;
  started: Pair;
  keepGoing: boolean;
  shrinkMs: number;
  timeMs?: number;
  canary: boolean;
  witnesses: Witness[];
  regressions: { file: string; case: Case }[];
}

export interface RunObserver {
  compared(seeds: number): void;
  /** A failure as first seen, before it is confirmed or shrunk. */
  seen(finding: Finding, failing: Failing): void;
  settled(finding: Finding): void;
}

/** One night: the canary, the known divergences, the regression cases, then the seeds. All goes into the journal. */
export class Run {
  readonly #known: { reason: string; cause: Cause }[] = [];
  readonly #startedAt = performance.now();
  readonly #secondsBefore: number;
  readonly #pool: Pool;

  constructor(
    private readonly rig: Rig,
    private readonly journal: Journal,
    private readonly options: RunOptions,
    private readonly observer: RunObserver,
  ) {
    this.#secondsBefore = journal.progress.seconds;
    this.#pool = new Pool(rig);
  }

  async perform(): Promise<void> {
    const { progress } = this.journal;
    this.save("running");
    if (this.options.canary) progress.canary = await runCanary(this.rig, progress.plan.seeds);
    await this.#checkWitnesses();
    try {
      this.save((await this.#replayRegressions()) ? await this.#sweepSeeds() : "finding");
    } finally {
      this.#pool.close();
      this.options.started.close();
    }
  }

  save(stop: Progress["stop"]): void {
    const seconds = this.#secondsBefore + (performance.now() - this.#startedAt) / 1000;
    Object.assign(this.journal.progress, { stop, seconds: Math.round(seconds * 100) / 100 });
    this.journal.save();
  }

  async #checkWitnesses(): Promise<void> {
    this.journal.progress.known = [];
    for (const { reason, witness, case: shown } of this.options.witnesses) {
      const cause = await causeToday(this.rig, shown, this.options.shrinkMs);
      if (cause) this.#known.push({ reason, cause });
      this.journal.progress.known.push({ reason, witness, gone: !cause });
    }
  }

  async #replayRegressions(): Promise<boolean> {
    const { progress } = this.journal;
    progress.regressions = 0;
    if (this.options.regressions.length === 0) return true;
    return withPair(this.rig, async (pair) => {
      for (const { file, case: kept } of this.options.regressions) {
        const { failure, answers } = await examine(pair, kept, this.rig.game.relations);
        progress.regressions++;
        const name = `regression-${basename(file, ".json")}`;
        if (failure && !(await this.#report(name, null, { case: kept, failure }, () => pair.casesBefore(answers.id))))
          return false;
      }
      return true;
    });
  }

  async #sweepSeeds(): Promise<Progress["stop"]> {
    const { progress } = this.journal;
    const { plan } = progress;
    const { reach } = this.rig.game;
    const deadline = this.#startedAt + (this.options.timeMs ?? Number.POSITIVE_INFINITY);
    let savedAt = performance.now();
    const seeds = seedsOf(plan.seeds, plan.shard, progress.compared);
    for await (const { seed, failure, answers, earlier, case: swept } of sweep(this.rig, seeds, {
      ...plan,
      jobs: this.options.jobs,
      started: this.options.started,
    })) {
      const goOn = !failure || (await this.#report(String(seed), seed, { case: swept, failure }, earlier));
      if (reach && !failure && seed % TALLY_EVERY === 0 && !("fault" in answers.a)) {
        addToTally(progress.reach, reach.observe(swept, answers.a));
      }
      this.observer.compared(++progress.compared);
      const now = performance.now();
      if (!goOn) return "finding";
      if (now >= deadline) return "time";
      if (failure || now - savedAt >= SAVE_EVERY_MS) {
        this.save("running");
        savedAt = now;
      }
    }
    return "done";
  }

  /** Whether the run goes on. */
  async #report(name: string, seed: number | null, seen: Failing, earlier: () => Case[]): Promise<boolean> {
    const { game } = this.rig;
    const first = this.journal.addSeen(game, name, seed, seen);
    this.observer.seen(first, seen);
    const onBetter = (best: Failing): void => writeCase(first.case, best.case);
    const smallest = await triage(this.rig, seen, {
      shrinkMs: this.options.shrinkMs,
      earlier,
      onBetter,
      pool: this.#pool,
    });
    const cause = causeOf(game, smallest);
    const known = this.#known.find((witness) => explains(witness.cause, cause))?.reason;
    this.observer.settled(this.journal.update(game, { name, seed, settled: true, known }, smallest));
    return this.options.keepGoing || known !== undefined;
  }
}
