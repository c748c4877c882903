/**
 * The order of a run: the canary, the witnesses, the baseline's cases, the regression cases, the corpus, the seeds in turn
 * with the search, the leads of earlier nights, the findings' ages at the baseline, and last the diagnosis of each group. All that it learns goes into
 * the journal.
 */

import { isTrouble, RigError } from "../core/errors.js";
import type { RunOptions } from "../core/options.js";
import { isStored, type Plan, type Stop } from "../core/result.js";
import { nightOf } from "../core/seeds.js";
import { emptinessOf } from "../core/substance.js";
import { clearTimeout, setTimeout } from "../core/timers.js";
import { within } from "../engines/stopping.js";
import type { Corpus } from "../search/corpus.js";
import type { SearchState } from "../search/state.js";
import { type Carried, carryOver, replayBaseline } from "./baseline.js";
import { ageAtBaseline } from "./baseline-ages.js";
import { Clock, GRACE_MS } from "./clock.js";
import type { Run } from "./context.js";
import { diagnoseGroups } from "./diagnosis.js";
import { Guide } from "./guide.js";
import { applyExcuses, digestOf, type KnownEntry, putInForce } from "./known.js";
import { type Earlier, followLeads } from "./leads.js";
import { isOtherGame } from "./plan.js";
import type { Regressions } from "./regressions.js";
import type { Lead } from "./retry.js";
import { corpusSource, generatedSource } from "./sources.js";
import { Verdicts } from "./verdicts.js";

export interface RunInput extends Earlier, Pick<RunOptions, "keepGoing" | "examineAll" | "canary"> {
  plan: Plan;
  suspects?: boolean;
  timeMs?: number;
  shrinkMs?: number;
  hasEdges?: boolean;
  known: KnownEntry[];
  regressions: Regressions;
  corpus?: Corpus;
  /** Where the search of a resumed run had got to. */
  search?: SearchState;
}

export class Stages {
  readonly #clock: Clock;
  readonly #verdicts: Verdicts;
  #carried: Carried[] = [];

  constructor(
    private readonly run: Run,
    private readonly input: RunInput,
  ) {
    this.#clock = new Clock(input.timeMs, run.journal.record.progress.seconds);
    this.#verdicts = new Verdicts(run, input, this.#clock);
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
        timeMs: input.timeMs,
        afresh,
        hasEdges: input.hasEdges,
      });
      for (const finding of afresh ? journal.record.findings.values() : [])
        if (!isStored(finding)) this.#verdicts.stale.add(finding.name);
      journal.write({
        type: "noted",
        facts: { baseline: input.baseline?.record, night: input.night, regressionsDigest: input.regressions.digest },
      });
      const guide = input.plan.guided
        ? new Guide(run, input.plan, input.corpus, afresh ? undefined : input.search)
        : undefined;
      const ended = await this.#compare(guide);
      // A run whose time ran out before any seed proves nothing, and the next night has the same leads.
      if (ended[1] === undefined) {
        const leads = [...(input.leads ?? []), ...this.#lapsedWitnesses()];
        await followLeads(run, { ...input, leads }, this.#carried);
      }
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

  /** A witness that excuses nothing is a case that is known to have failed, so a night must not be green while it does. */
  #lapsedWitnesses(): Lead[] {
    const { plan, known } = this.input;
    if (nightOf(plan.seeds) === undefined || plan.shard.index > 1) return [];
    const lapsed = this.run.journal.record.progress.known.filter((status) => status.lapsed);
    return known.flatMap(({ reason, witnesses, expired }) =>
      witnesses
        .filter(({ path }) => expired || lapsed.some((status) => status.reason === reason && status.witness === path))
        .map((witness) => ({ cases: () => [witness] })),
    );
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

    const leftMs = this.#clock.leftMs + GRACE_MS + (input.shrinkMs ?? 0);
    const stop = await within(Number.isFinite(leftMs) ? leftMs : undefined, run.signal, async (signal) => {
      const swept = await (guide ? this.#search(guide, signal) : this.#sweepSeeds(signal));
      this.#verdicts.queueUnexamined((name) => this.#verdicts.stale.delete(name));
      if (swept !== "finding") await this.#verdicts.examineWaiting(signal);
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
    this.#verdicts.queueUnexamined((name) => !this.#verdicts.stale.has(name));

    stage.name = "the baseline's cases";
    if (baseline) this.#carried = await replayBaseline(run, baseline);

    stage.name = "the regression cases";
    const stop = await this.#verdicts.sweep(regressions.source, "regressions", signal);
    if (stop !== "done" || !corpus) return stop;

    stage.name = "the corpus";
    return this.#verdicts.sweep(corpusSource(corpus.cases, plan), "corpus", signal);
  }

  /** The shard's seeds and their edge cases, up to the `end`th. */
  async #sweepSeeds(signal: AbortSignal, end?: number): Promise<Stop> {
    const [{ plan, timeMs }, { progress }] = [this.input, this.run.journal.record];
    const sweepLeft = (): Promise<Stop> =>
      this.#verdicts.sweep(generatedSource(plan, progress, timeMs !== undefined, end), "seeds", signal);
    const stop = await sweepLeft();
    // If only later seeds drew on `random`, their edge cases are still to come.
    return stop === "done" && (progress.edges ?? progress.compared) < progress.compared ? sweepLeft() : stop;
  }

  /** Each epoch's seeds first run as in any other run, on the engines as they are. */
  async #search(guide: Guide, signal: AbortSignal): Promise<Stop> {
    const { record } = this.run.journal;
    let stop: Stop = "done";
    while (stop === "done" && guide.nextEnd !== undefined) {
      stop = await this.#sweepSeeds(signal, guide.nextEnd);
      if (stop !== "done") break;
      const epoch = await guide.search(signal, Date.now() + this.#clock.leftMs);
      stop = await this.#verdicts.takeEdits(
        epoch.rounds.flatMap(({ found }) => found),
        signal,
      );
      if (stop === "done" && epoch.rounds.some(({ isCutShort }) => isCutShort)) stop = "time";
      guide.add(epoch, stop === "done");
    }
    // Engines that show nothing would make every case of the corpus look needless.
    const { substance } = record.progress;
    await guide.finish(
      stop !== "finding" && substance !== undefined && !emptinessOf(substance),
      this.#verdicts.failingInCorpus,
      signal,
    );
    return stop;
  }

  #stop(stop: Stop, trouble?: string): void {
    try {
      carryOver(this.run, this.#carried.splice(0));
    } finally {
      this.run.journal.write({ type: "stopped", stop, trouble, seconds: this.#clock.seconds });
    }
  }
}
