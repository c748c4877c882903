import { type Failure, stored } from "../core/failure.js";
import type { Recipe } from "../core/make.js";
import { ahead } from "../engines/stopping.js";
import { packFailure, unpackFailure } from "../files/packed.js";
import { traitsOf } from "../findings/cause.js";
import type { Judged, Sighting } from "../findings/known.js";
import { callOf, type Run } from "./context.js";
import { type EntryOf, MOST_LISTED } from "./record.js";
import { type Likeness, likenessOf, Triage } from "./triage.js";

/** Where a failure came from. */
export interface Arrival {
  name: string;
  seed: number | null;
  edge?: number;
  /** Returns what the same processes ran before it. */
  earlier(): Recipe[];
}

/** The failure is packed, since thousands may wait. */
type Waiting = Arrival & Likeness & { packed: Uint8Array };

/** Takes each failure of a run through its first stages, once: it is recorded, queued, and examined by a job. */
export class Intake {
  readonly triage = new Triage<Waiting>();

  constructor(
    private readonly run: Run,
    private readonly examineAll: boolean,
  ) {}

  record({ name, seed, edge }: Arrival, sighting: Sighting): void {
    this.run.journal.write({ type: "found", name, seed, edge, sighting });
    this.run.tell({ type: "found", name, seed, failure: stored(sighting.failure) });
  }

  /** Examines a recorded failure before it returns if `atOnce` says so, or if its symptom is new. Any other may wait. */
  async admit(arrival: Arrival, failure: Failure, atOnce: boolean, signal: AbortSignal): Promise<void> {
    const { triage } = this;
    const likeness = likenessOf(failure);
    const mayLead = triage.isNovel(likeness) && this.run.journal.record.findings.size < MOST_LISTED.leaders;
    if (atOnce || mayLead) {
      triage.note(likeness);
      this.#note(arrival, failure, await this.#examine({ ...this.run, signal }, arrival, () => failure));
    } else if (this.#needsAll || triage.hasRoomFor(likeness)) this.queue(arrival, failure, likeness);
  }

  queue(arrival: Arrival, failure: Failure, likeness = likenessOf(failure)): void {
    const { game } = this.run.rig;
    const traits = game.traits && failure.verdict === "diverge" ? traitsOf(game, failure) : undefined;
    this.triage.add({ ...arrival, ...likeness, traits, packed: packFailure(failure) });
  }

  /** Examines waiting findings for as long as triage hands them out, and `mayGoOn` allows it. */
  async work(mayGoOn: (needed: boolean) => boolean, signal: AbortSignal): Promise<void> {
    for (let needed = this.#needsAll; mayGoOn(needed); needed = this.#needsAll) {
      const round = this.triage.nextRound(needed);
      if (round.length === 0) return;
      const judging = round.map((one) =>
        ahead(
          this.#examine({ ...this.run, signal }, one, () => (mayGoOn(needed) ? unpackFailure(one.packed) : undefined)),
        ),
      );
      for (const [i, waiting] of round.entries()) this.#note(waiting, unpackFailure(waiting.packed), await judging[i]);
    }
  }

  get #needsAll(): boolean {
    return this.examineAll || !this.run.journal.record.isRed;
  }

  /** `seenNow` is asked when a job is free. It gives nothing if it is too late to start. */
  #examine(run: Run, { name, earlier }: Arrival, seenNow: () => Failure | undefined): Promise<Judged | undefined> {
    const tell = (best: unknown): void => run.journal.keepSmaller(name, best as Failure["case"]);
    return run.jobs.whenFree(async (job) => {
      const seen = seenNow();
      return seen && job.ask("examine", { seen, earlier: earlier() }, { ...callOf(run), tell });
    });
  }

  #note({ name, seed, edge }: Arrival, seen: Failure, judged: Judged | undefined): void {
    this.triage.spent += judged?.work ?? 0;
    if (judged)
      this.triage.explain(likenessOf(seen), judged.cause.core?.length ? judged.cause.core : judged.cause.traits);
    if (judged) recordExamined(this.run, { name, seed, edge, seen, judged });
  }
}

export function recordExamined({ journal, tell }: Run, entry: Omit<EntryOf<"examined">, "type">): void {
  const failure = stored(entry.judged.failure);
  for (const listed of journal.write({ type: "examined", ...entry }))
    tell({ type: "examined", finding: { ...listed, ...journal.casePaths(entry.name) }, failure });
}
