import { RigError } from "../core/errors.js";
import { selectMechanics } from "../core/mechanics.js";
import type { ProgressEvent } from "../core/options.js";
import type { Stop } from "../core/result.js";
import { seedsOf } from "../core/seeds.js";
import { sumTallies } from "../core/tally.js";
import type { Rig } from "../engines/rig.js";
import { type Baseline, carryOver, replayBaseline } from "./baseline.js";
import type { Jobs } from "./jobs.js";
import type { Journal } from "./journal.js";
import { digestOf, type KnownEntry, putInForce } from "./known.js";
import type { Regressions } from "./regressions.js";
import { sweep } from "./sweep.js";
import { Triage } from "./triage.js";

const SAVE_EVERY_MS = 1000;
/** Waiting findings are examined after every so many seeds. */
const EPOCH_SEEDS = 1000;
/** When the time is up, a night that may still be green examines what is waiting for this much longer. */
const GRACE_MS = 60_000;

export interface NightOptions {
  keepGoing: boolean;
  examineAll: boolean;
  timeMs?: number;
  canary: boolean;
  known: KnownEntry[];
  regressions: Regressions;
  baseline?: Baseline;
  tell(event: ProgressEvent): void;
}

/** One night: the canary, the known divergences, the baseline's cases, the regression cases, then the seeds. All goes into the journal. */
export class Night {
  readonly #triage: Triage;
  readonly #startedAt = performance.now();
  readonly #secondsBefore: number;
  readonly #deadline: number;
  #ended = false;

  constructor(
    private readonly rig: Rig,
    private readonly jobs: Jobs,
    private readonly journal: Journal,
    private readonly options: NightOptions,
  ) {
    this.#secondsBefore = journal.progress.seconds;
    this.#deadline = this.#startedAt + (options.timeMs ?? Number.POSITIVE_INFINITY);
    this.#dropStaleExcuses();
    this.#triage = new Triage(journal, jobs, { all: options.examineAll, tell: options.tell });
  }

  /** Returns why it stopped. */
  async perform(): Promise<Stop> {
    const { progress } = this.journal;
    progress.trouble = undefined;
    this.save("running");
    let timer: NodeJS.Timeout | undefined;
    const timeUp = new Promise<"time">((resolve) => {
      if (this.options.timeMs !== undefined) timer = setTimeout(() => resolve("time"), this.options.timeMs).unref();
    }).finally(() => {
      this.jobs.hurried = true;
    });
    try {
      const stage = { name: "" };
      const prepared = await Promise.race([this.#prepare(stage), timeUp]);
      if (prepared === "time") {
        this.#ended = true;
        progress.trouble = `the time ran out during ${stage.name}, before any seed`;
      }
      return prepared ?? (await this.#sweepSeeds());
    } finally {
      clearTimeout(timer);
    }
  }

  /** Saves the journal for the last time. Work that is still under way changes nothing after it. */
  end(stop: Stop): void {
    this.#ended = true;
    this.journal.progress.stop = stop;
    if (this.options.baseline) carryOver(this.options.baseline, this.journal, this.#triage);
    this.save(stop);
  }

  save(stop: Stop): void {
    const seconds = this.#secondsBefore + (performance.now() - this.#startedAt) / 1000;
    Object.assign(this.journal.progress, { stop, seconds: Math.round(seconds * 100) / 100 });
    this.journal.save();
  }

  /** If the known divergences are not those of the run that is resumed, what they excused must be judged again. */
  #dropStaleExcuses(): void {
    const { journal } = this;
    const { progress } = journal;
    const digest = digestOf(this.options.known);
    if (digest !== undefined && progress.knownDigest === digest) return;
    progress.knownDigest = digest;
    for (const finding of journal.findings.values())
      if (finding.known !== undefined) journal.update({ ...finding, known: undefined, settled: false });
    for (const entry of progress.unlisted ?? [])
      if (entry.known !== undefined) Object.assign(entry, { known: undefined, settled: false });
  }

  /** Returns "finding" if the run stops at one. */
  async #prepare(stage: { name: string }): Promise<"finding" | undefined> {
    const { jobs, journal, options } = this;
    const { progress } = journal;
    const { plan } = progress;
    const job = jobs.at(0);
    stage.name = "the canary";
    if (options.canary) progress.canary = await job.canary(plan.seeds.first);

    stage.name = "the known divergences";
    const { excuses, avoided, statuses } = await putInForce(options.known, job);
    Object.assign(progress, {
      known: statuses,
      excuses: excuses.length > 0 ? excuses : undefined,
      avoided: avoided.length > 0 ? avoided : undefined,
    });
    const narrowed =
      avoided.length > 0
        ? selectMechanics(this.rig.game.mechanics ?? [], [...plan.options.mechanics], avoided)
        : undefined;
    if (excuses.length > 0) await jobs.prepare((each) => each.excuse(excuses, narrowed));

    stage.name = "the baseline's cases";
    if (options.baseline) await replayBaseline(options.baseline, jobs);
    for (const finding of journal.findings.values())
      if (!finding.settled)
        this.#triage.resume(finding, journal.firstSeen(finding.name) ?? journal.failure(finding.name));

    stage.name = "the regression cases";
    const { cases, skipped } = options.regressions;
    Object.assign(progress, { regressions: 0, regressionsSkipped: skipped || undefined });
    for (const [i, { name, case: kept }] of cases.entries()) {
      const sighting = await job.replay(kept);
      if (this.#ended) return undefined;
      progress.regressions++;
      if (sighting)
        await this.#triage.add(name, null, sighting, () => cases.slice(0, i).map((earlier) => earlier.case), true);
      if (sighting && this.#stopsAt(name)) return "finding";
    }
    return undefined;
  }

  async #sweepSeeds(): Promise<Stop> {
    const { jobs, journal, options } = this;
    const triage = this.#triage;
    const { progress } = journal;
    const { plan } = progress;
    const mayGoOn = (needed: boolean): boolean =>
      !this.#ended && performance.now() < this.#deadline + (needed ? GRACE_MS : 0);
    let stop: Stop = "done";
    let savedAt = performance.now();
    let examinedAt = progress.compared;
    for await (const { seed, sighting, earlier, ...batch } of sweep(
      jobs,
      seedsOf(plan.seeds, plan.shard, progress.compared),
    )) {
      if (this.#ended) return "interrupted";
      // The failing seed counts only once its finding is on disk.
      progress.compared += batch.compared - (sighting ? 1 : 0);
      triage.earned += batch.work;
      if (Object.keys(batch.tally).length > 0) progress.reach = sumTallies([progress.reach, batch.tally]);
      const added = sighting && triage.add(String(seed), seed, sighting, earlier, !options.keepGoing);
      if (sighting) progress.compared++;
      progress.hollow = (progress.hollow ?? 0) + batch.hollow;
      progress.discarded = (progress.discarded ?? 0) + batch.discarded;
      await added;
      options.tell({ type: "compared", compared: progress.compared, findings: triage.found });
      if (sighting && this.#stopsAt(String(seed))) return "finding";
      if (!mayGoOn(false)) stop = "time";
      if (stop === "time") break;
      // Only at a finding, since where other batches end is a matter of timing.
      if (sighting && progress.compared - examinedAt >= EPOCH_SEEDS) {
        examinedAt = progress.compared;
        await triage.work(mayGoOn);
      }
      if (performance.now() - savedAt >= SAVE_EVERY_MS) {
        this.save("running");
        savedAt = performance.now();
      }
    }
    for (const failure of await Promise.all(jobs.started.map((job) => job.finishSweep()))) {
      if (!failure) continue;
      const seed = failure.case.origin?.seed ?? null;
      if (journal.findings.get(String(seed))?.known !== undefined || !journal.findings.has(String(seed)))
        await triage.add(String(seed), seed, { failure }, () => [], true);
    }
    this.save("running");
    await triage.work(mayGoOn);
    return stop;
  }

  #stopsAt(name: string): boolean {
    const finding = this.journal.findings.get(name);
    return !this.options.keepGoing && (finding ? finding.known === undefined : this.#triage.isRed);
  }
}

/** Whether a run that meets this error should still write its reports. Any other error is the rig's own bug. */
export function isTrouble(error: unknown): error is Error {
  return error instanceof RigError || (error instanceof Error && "syscall" in error);
}
