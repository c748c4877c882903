/**
 * The order of a run: the canary, the witnesses, the baseline's cases, the regression cases, the corpus, the seeds in turn with the search, the findings' ages
 * at the baseline, and last the diagnosis of each group. All that it learns goes into the journal.
 */

import { isTrouble, RigError } from "../core/errors.js";
import type { Recipe } from "../core/make.js";
import type { RunOptions } from "../core/options.js";
import { isStored, type Plan, type Stop } from "../core/result.js";
import { emptinessOf } from "../core/substance.js";
import { clearTimeout, setTimeout } from "../core/timers.js";
import { within } from "../engines/stopping.js";
import { MEMORY_CASES } from "../findings/confirm.js";
import type { Sighting } from "../findings/known.js";
import type { Corpus } from "../search/corpus.js";
import type { SearchState } from "../search/state.js";
import { type Baseline, type Carried, carryOver, replayBaseline } from "./baseline.js";
import { ageAtBaseline } from "./baseline-ages.js";
import { callOf, type Run } from "./context.js";
import { diagnoseGroups } from "./diagnosis.js";
import { Guide } from "./guide.js";
import { Intake } from "./intake.js";
import { applyExcuses, digestOf, type KnownEntry, putInForce } from "./known.js";
import { isOtherGame } from "./plan.js";
import { foundCount, type Swept } from "./record.js";
import type { Regressions } from "./regressions.js";
import { corpusSource, generatedSource, type Source, seedsBefore, storedCase } from "./sources.js";
import { sweep, type Taker } from "./sweep.js";
import { emptyBatch } from "./sweeper.js";

/** Waiting findings are examined each time that this many more seeds have been compared. */
const EPOCH_SEEDS = 1000;
/** When the time is up, findings are examined for this much longer: those under way, and all while the run may be green. */
const GRACE_MS = 60_000;

export interface RunInput extends Pick<RunOptions, "keepGoing" | "examineAll" | "canary"> {
  plan: Plan;
  suspects?: boolean;
  timeMs?: number;
  shrinkMs?: number;
  hasEdges?: boolean;
  known: KnownEntry[];
  regressions: Regressions;
  baseline?: Baseline;
  corpus?: Corpus;
  /** Where the search of a resumed run had got to. */
  search?: SearchState;
}

export class Stages {
  readonly #intake: Intake;
  readonly #startedAt = performance.now();
  readonly #secondsBefore: number;
  readonly #failingInCorpus = new Set<string>();
  #examinedAt: number;
  #carried: Carried[] = [];
  /** The stored findings of seeds that are run again, on engines that may have changed. A new sighting replaces such a one. */
  #stale = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly input: RunInput,
  ) {
    this.#intake = new Intake(run, input.examineAll === true);
    this.#examinedAt = run.journal.record.progress.compared;
    this.#secondsBefore = run.journal.record.progress.seconds;
  }

  /** It rejects only if the run has nothing to report. Any other error, and an abort, end up in the journal. */
  async perform(): Promise<void> {
    const { run, input } = this;
    const { journal, jobs, signal } = run;
    const hurry = (): unknown => Object.assign(jobs, { hurried: true });
    const timer = input.timeMs === undefined ? undefined : setTimeout(hurry, input.timeMs).unref();
    try {
      const { minSeeds, since } = input.plan;
      const afresh = this.#mayHaveChanged() && !journal.record.isRed ? input.plan : undefined;
      journal.write({
        type: "started",
        knownDigest: digestOf(input.known, since),
        minSeeds,
        afresh,
        hasEdges: input.hasEdges,
      });
      for (const finding of afresh ? journal.record.findings.values() : [])
        if (!isStored(finding)) this.#stale.add(finding.name);
      if (input.baseline) journal.write({ type: "noted", facts: { baseline: input.baseline.record } });
      const guide = input.plan.guided
        ? new Guide(run, input.plan, input.corpus, afresh ? undefined : input.search)
        : undefined;
      const ended = await this.#compare(guide);
      if (input.baseline) await ageAtBaseline(run, input.baseline);
      this.#stop(...ended);
      await diagnoseGroups(run, input.suspects);
      this.#stop(journal.record.progress.stop);
    } catch (error) {
      const { progress, findings } = journal.record;
      if (signal.aborted) return this.#stop(progress.stop === "running" ? "interrupted" : progress.stop);
      const isWorthReports =
        findings.size > 0 || progress.compared > 0 || (error instanceof RigError && error.code === "hook");
      if (!isTrouble(error) || !isWorthReports) throw error;
      try {
        this.#stop("failed", error.message);
      } catch {
        // The journal on disk still says "running", which no merge takes. The reports tell of the first error.
      }
    } finally {
      clearTimeout(timer);
    }
  }

  /** A fingerprint misses a game object's values and a commit's data files, and the game itself may have been edited. The earlier seeds are then no evidence for a green run. */
  #mayHaveChanged(): boolean {
    const { plan } = this.run.journal.record.progress;
    const earlier = Object.values(plan.engines);
    return (
      isOtherGame(plan, this.input.plan) ||
      this.run.rig.engines.some(
        ({ inline, built, record }, i) => inline !== undefined || (!built && record.commit !== earlier[i].commit),
      )
    );
  }

  async #compare(guide?: Guide): Promise<[Stop, trouble?: string]> {
    const { run, input } = this;
    const stage = { name: "" };
    const prepared = await within(input.timeMs, run.signal, (signal) => this.#prepare({ ...run, signal }, stage));
    if (!prepared) return ["time", `the time ran out during ${stage.name}, before any seed`];
    if (prepared === "finding") return [prepared];

    const leftMs = this.#leftMs() + GRACE_MS + (input.shrinkMs ?? 0);
    const stop = await within(Number.isFinite(leftMs) ? leftMs : undefined, run.signal, async (signal) => {
      const swept = await (guide ? this.#search(guide, signal) : this.#sweepSeeds(signal));
      this.#queueUnexamined((name) => this.#stale.delete(name));
      if (swept !== "finding") await this.#intake.work((needed) => this.#mayGoOn(needed), signal);
      return swept;
    });
    return [stop ?? "time"];
  }

  async #prepare(run: Run, stage: { name: string }): Promise<Stop> {
    const { jobs, journal, signal } = run;
    const { plan, canary, known, baseline, regressions, corpus } = this.input;
    stage.name = "the canary";
    if (canary)
      journal.write({ type: "noted", facts: { canary: await jobs.ask("canary", plan.seeds.first, { signal }) } });

    stage.name = "the known divergences";
    const inForce = await putInForce(run, known, plan.generatorChoice);
    const { avoided = [], compared } = journal.record.progress;
    const missed = avoided.find((name) => compared > 0 && !inForce.avoided?.includes(name));
    if (missed)
      throw new RigError(
        "mismatch",
        `--resume: the seeds so far avoided ${missed}, and no known divergence asks for that now`,
      );
    journal.write({ type: "noted", facts: { ...inForce, regressionsSkipped: regressions.skipped || undefined } });
    await applyExcuses(run);
    this.#queueUnexamined((name) => !this.#stale.has(name));

    stage.name = "the baseline's cases";
    if (baseline) this.#carried = await replayBaseline(run, baseline);

    stage.name = "the regression cases";
    const stop = await this.#sweep(regressions.source, "regressions", signal);
    if (stop !== "done" || !corpus) return stop;

    stage.name = "the corpus";
    return this.#sweep(corpusSource(corpus.cases, plan), "corpus", signal);
  }

  /** The shard's seeds and their edge cases, up to the `end`th. */
  async #sweepSeeds(signal: AbortSignal, end?: number): Promise<Stop> {
    const [{ plan, timeMs }, { progress }] = [this.input, this.run.journal.record];
    const sweepLeft = (): Promise<Stop> =>
      this.#sweep(generatedSource(plan, progress, timeMs !== undefined, end), "seeds", signal);
    const stop = await sweepLeft();
    // If only later seeds drew on `random`, their edge cases are still to come.
    return stop === "done" && (progress.edges ?? progress.compared) < progress.compared ? sweepLeft() : stop;
  }

  /** Each epoch's seeds first run as in any other run, on the engines as they are. */
  async #search(guide: Guide, signal: AbortSignal): Promise<Stop> {
    const { record } = this.run.journal;
    const take = this.#taker("edits", signal);
    let stop: Stop = "done";
    while (stop === "done" && guide.nextEnd !== undefined) {
      stop = await this.#sweepSeeds(signal, guide.nextEnd);
      if (stop !== "done") break;
      const epoch = await guide.search(signal, Date.now() + this.#leftMs());
      for (const { sighting, earlier = [], name } of epoch.rounds.flatMap(({ found }) => found)) {
        if (stop !== "done" || (record.findings.has(name) && !this.#stale.has(name))) continue;
        const batch = { ...emptyBatch(), compared: 1, sighting };
        stop =
          (await take(batch, storedCase(name, sighting.failure.case), () => earlier.map((one) => ({ case: one })))) ??
          stop;
      }
      if (stop === "done" && epoch.rounds.some(({ isCutShort }) => isCutShort)) stop = "time";
      guide.add(epoch, stop === "done");
    }
    // Engines that show nothing would make every case of the corpus look needless.
    const { substance } = record.progress;
    await guide.finish(
      stop !== "finding" && substance !== undefined && !emptinessOf(substance),
      this.#failingInCorpus,
      signal,
    );
    return stop;
  }

  /** Takes up the findings that a stopped run left unexamined. The seeds before each stand for what its processes ran. */
  #queueUnexamined(isDue: (name: string) => boolean): void {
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

  async #sweep(source: Source, of: Swept, signal: AbortSignal): Promise<Stop> {
    return (await sweep(this.run.jobs, source, { ...callOf(this.run), signal }, this.#taker(of, signal))) ?? "done";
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
      if (of === "corpus" && batch.sighting) this.#failingInCorpus.add(last.name);
      // Output after a case's reply is a finding of its own, beside any that the reply gave.
      const name = batch.compared === 0 && record.findings.has(last.name) ? `${last.name}-after` : last.name;
      const { seed = null, edge } = name === last.name && "seed" in last.recipe ? last.recipe : {};
      const arrival = edge ? { name, seed: null, edge: seed ?? 0, earlier } : { name, seed, earlier };
      const sighting = batch.sighting && ((!this.#stale.delete(name) && this.#openSighting(name)) || batch.sighting);
      // The finding comes first, so that its seed counts as compared only once it is on disk.
      if (sighting) intake.record(arrival, sighting);
      journal.write({ type: "compared", of, batch, seconds: this.#seconds() });
      intake.triage.earned += batch.work;
      if (sighting && sighting.known === undefined)
        await intake.admit(arrival, sighting.failure, !keepGoing || isStored(arrival), signal);
      if (of === "seeds") tell({ type: "compared", compared: record.progress.compared, findings: foundCount(record) });

      const isNew = record.findings.has(name) ? record.findings.get(name)?.known === undefined : record.isRed;
      if (sighting && isNew && !keepGoing) return "finding";
      if (of === "seeds" && !this.#mayGoOn(false)) return "time";
      // The queue is worked only after a finding, since other batches end at seeds that depend on timing.
      if (!sighting || record.progress.compared - this.#examinedAt < EPOCH_SEEDS) return undefined;
      this.#examinedAt = record.progress.compared;
      await intake.work((needed) => this.#mayGoOn(needed), signal);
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

  #stop(stop: Stop, trouble?: string): void {
    try {
      carryOver(this.run, this.#carried.splice(0));
    } finally {
      this.run.journal.write({ type: "stopped", stop, trouble, seconds: this.#seconds() });
    }
  }

  #leftMs(): number {
    return this.#startedAt + (this.input.timeMs ?? Number.POSITIVE_INFINITY) - performance.now();
  }

  #mayGoOn(needed: boolean): boolean {
    return this.#leftMs() + (needed ? GRACE_MS : 0) > 0;
  }

  #seconds(): number {
    return Math.round(this.#secondsBefore * 100 + (performance.now() - this.#startedAt) / 10) / 100;
  }
}
