import type { Recipe } from "../core/make.js";
import type { RunOptions } from "../core/options.js";
import { isStored, type Plan, type Stop } from "../core/result.js";
import { MEMORY_CASES } from "../findings/confirm.js";
import type { Sighting } from "../findings/known.js";
import type { Found } from "../search/referee.js";
import type { Clock } from "./clock.js";
import { callOf, type Run } from "./context.js";
import { Intake } from "./intake.js";
import { foundCount, type Swept } from "./record.js";
import { type Source, seedsBefore, storedCase } from "./sources.js";
import { sweep, type Taker } from "./sweep.js";
import { emptyBatch } from "./sweeper.js";

/** Waiting findings are examined each time that this many more seeds have been compared. */
const EPOCH_SEEDS = 1000;

/** Takes the verdicts of a run's cases into its journal, and says when they stop the run. */
export class Verdicts {
  /** The stored findings of seeds that are run again, on engines that may have changed. A new sighting replaces such a one. */
  readonly stale = new Set<string>();
  readonly failingInCorpus = new Set<string>();
  readonly #intake: Intake;
  #examinedAt: number;

  constructor(
    private readonly run: Run,
    private readonly input: Pick<RunOptions, "keepGoing" | "examineAll"> & { plan: Plan },
    private readonly clock: Clock,
  ) {
    this.#intake = new Intake(run, input.examineAll === true);
    this.#examinedAt = run.journal.record.progress.compared;
  }

  /** Takes up the findings that a stopped run left unexamined. The seeds before each stand for what its processes ran. */
  queueUnexamined(isDue: (name: string) => boolean): void {
    const { journal } = this.run;
    const { plan } = this.input;
    const { findings, progress } = journal.record;
    for (const { name, seed, edge, settled } of findings.values()) {
      const own = seed ?? edge;
      const earlier = (): Recipe[] =>
        own === undefined ? [] : seedsBefore({ seed: own, edge: seed === null }, MEMORY_CASES, plan, progress.avoided);
      if (!settled && isDue(name))
        this.#intake.queue({ name, seed, edge, earlier }, journal.firstSeen(name) ?? journal.failure(name));
    }
  }

  async sweep(source: Source, of: Swept, signal: AbortSignal): Promise<Stop> {
    return (await sweep(this.run.jobs, source, { ...callOf(this.run), signal }, this.#taker(of, signal))) ?? "done";
  }

  /** Takes the failures of edited cases, up to one that stops the run. A resumed run has some of them already. */
  async takeEdits(found: readonly Found[], signal: AbortSignal): Promise<Stop> {
    const take = this.#taker("edits", signal);
    for (const { name, sighting, at, ran } of found.flatMap(({ ran, failures }) =>
      failures.map((one) => ({ ...one, ran })),
    )) {
      if (this.run.journal.record.findings.has(name) && !this.stale.has(name)) continue;
      const batch = { ...emptyBatch(), compared: 1, sighting };
      const stop = await take(batch, storedCase(name, sighting.failure.case), () =>
        ran.slice(Math.max(0, at - MEMORY_CASES), at).map((one) => ({ case: one })),
      );
      if (stop) return stop;
    }
    return "done";
  }

  /** Examines the findings that wait, for as long as the time allows. */
  examineWaiting(signal: AbortSignal): Promise<void> {
    return this.#intake.work((needed) => this.clock.mayGoOn(needed), signal);
  }

  #taker(of: Swept, signal: AbortSignal): Taker<Stop> {
    const { journal, tell } = this.run;
    const { record } = journal;
    const { keepGoing } = this.input;
    const intake = this.#intake;
    return async (told, last, earlier) => {
      // An earlier generator may have made what today's engines all refuse.
      const isOutdated = of === "corpus" && told.sighting?.failure.verdict === "invalid case";
      const batch = isOutdated ? { ...told, sighting: undefined, discarded: told.discarded + 1 } : told;
      if (of === "corpus" && batch.sighting) this.failingInCorpus.add(last.name);
      if (of === "regressions" && batch.discarded > 0) {
        const trouble = `the game discards ${last.name}, so its bug may be back (if it is out of scope now, delete its file)`;
        journal.write({ type: "noted", facts: { trouble } });
      }
      // Output after a case's reply is a finding of its own, beside any that the reply gave.
      const name = batch.compared === 0 && record.findings.has(last.name) ? `${last.name}-after` : last.name;
      const { seed = null, edge } = name === last.name && "seed" in last.recipe ? last.recipe : {};
      const arrival = edge ? { name, seed: null, edge: seed ?? 0, earlier } : { name, seed, earlier };
      const sighting = batch.sighting && ((!this.stale.delete(name) && this.#openSighting(name)) || batch.sighting);
      // The finding comes first, so that its seed counts as compared only once it is on disk.
      if (sighting) intake.record(arrival, sighting);
      journal.write({ type: "compared", of, batch, seconds: this.clock.seconds });
      intake.triage.earned += batch.work;
      if (sighting && sighting.known === undefined)
        await intake.admit(arrival, sighting.failure, !keepGoing || isStored(arrival), signal);
      if (of === "seeds") tell({ type: "compared", compared: record.progress.compared, findings: foundCount(record) });

      const isNew = record.findings.has(name) ? record.findings.get(name)?.known === undefined : record.isRed;
      if (sighting && isNew && !keepGoing) return "finding";
      if (of === "seeds" && !this.clock.mayGoOn(false)) return "time";
      // The queue is worked only after a finding, since other batches end at seeds that depend on timing.
      if (!sighting || record.progress.compared - this.#examinedAt < EPOCH_SEEDS) return undefined;
      this.#examinedAt = record.progress.compared;
      await this.examineWaiting(signal);
    };
  }

  /** A resumed run may run a case again whose finding is on disk. That finding stands, since an unsteady one may not come back. */
  #openSighting(name: string): Sighting | undefined {
    const { journal } = this.run;
    const finding = journal.record.findings.get(name);
    return finding && finding.known === undefined
      ? { failure: journal.firstSeen(name) ?? journal.failure(name) }
      : undefined;
  }
}
