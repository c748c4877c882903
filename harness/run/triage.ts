import type { AnyCase } from "../core/case.js";
import type { Cause, Failure } from "../core/failure.js";
import type { ProgressEvent } from "../core/options.js";
import type { Finding } from "../core/result.js";
import type { Judged } from "../findings/excuse.js";
import { groupKey } from "../findings/group.js";
import { textOf } from "../findings/size.js";
import { Backlog, type Likeness, likenessOf } from "./backlog.js";
import type { Jobs } from "./jobs.js";
import { type Journal, pack, unpack } from "./journal.js";
import type { Sighting } from "./sweeper.js";

/** Beyond so many findings, only one that starts a group gets a folder. The others are counted. */
export const MOST_LISTED = 3000;
/** Even those have an end, for a game whose every finding is a group. */
const MOST_LISTED_LEADERS = 4000;
const SEEDS_OF_UNLISTED = 10;
/** Examining may cost this share of the sweep's work, or the floor if that is more. The floor is about 20 s on one core. */
const SHARE = 1.1;
const FLOOR = 100_000_000;
/** So many findings are picked at once, however many jobs examine them, so that the jobs do not change the result. */
const ROUND = 16;

interface Waiting extends Likeness {
  name: string;
  seed: number | null;
  /** The failure as first seen. */
  packed: Uint8Array;
  earlier(): (number | AnyCase)[];
}

export interface TriageOptions {
  /** Examine every finding, whatever that costs. */
  all: boolean;
  tell(event: ProgressEvent): void;
}

/** Records a run's findings, and decides which are examined. Its choices go by counted work, so they are the same in every run. */
export class Triage {
  /** What the sweep has cost so far. */
  earned = 0;
  #spent = 0;
  readonly #backlog = new Backlog<Waiting>();
  readonly #groups = new Set<string>();
  #red = false;

  constructor(
    private readonly journal: Journal,
    private readonly jobs: Jobs,
    private readonly options: TriageOptions,
  ) {
    for (const finding of journal.findings.values()) if (finding.settled) this.#noteGroup(finding);
  }

  /** Whether an examined finding is not known. Until one is, every finding must be examined, or the night could not be green. */
  get isRed(): boolean {
    return this.#red;
  }

  get found(): number {
    return (
      this.journal.findings.size + (this.journal.progress.unlisted ?? []).reduce((sum, { count }) => sum + count, 0)
    );
  }

  /** Records a failure. It is examined before this returns if `atOnce` says so, or if its symptom is new. */
  async add(
    name: string,
    seed: number | null,
    { failure, known }: Sighting,
    earlier: Waiting["earlier"],
    atOnce: boolean,
  ): Promise<void> {
    const { journal } = this;
    const cause = causeAsSeen(failure);
    const listed =
      seed === null ||
      this.#hasFolderFor(known === undefined ? undefined : groupKey({ cause, known })) ||
      journal.findings.has(name);
    const entry = {
      name,
      seed,
      verdict: failure.verdict,
      message: failure.message,
      firstSeen: failure.symptom,
      cause,
      known,
    };
    const likeness = likenessOf(failure);
    const waits = known === undefined && (!this.#red || this.options.all || this.#backlog.hasRoomFor(likeness));
    const packed = listed || waits ? pack(failure) : new Uint8Array();
    if (listed) {
      const size = [failure.case.before?.length ?? 0, failure.case.script.length, 0, textOf(failure.case).length];
      journal.addSeen({ ...entry, settled: known !== undefined, shrunk: "not", size }, failure, packed);
    } else this.#count(cause, known !== undefined, known, seed, 1);
    if (known !== undefined) this.#noteGroup({ cause, known });
    this.options.tell({ type: "found", name, seed, failure });

    const waiting = { ...likeness, name, seed, packed, earlier };
    if (waits && (atOnce || (this.#backlog.isNovel(likeness) && this.#hasFolderFor(likeness.symptom)))) {
      this.#backlog.note(likeness);
      this.#settle(waiting, await this.#judge(waiting));
    } else if (waits) this.#backlog.add(waiting);
  }

  /** Takes up a finding that a stopped run left unexamined. */
  resume({ name, seed }: Finding, failure: Failure): void {
    this.#backlog.add({ ...likenessOf(failure), name, seed, packed: pack(failure), earlier: () => [] });
  }

  /** Records a failure that has been examined already. */
  addJudged(name: string, judged: Judged): void {
    const { failure } = judged;
    this.#settle({ ...likenessOf(failure), name, seed: null, packed: pack(failure), earlier: () => [] }, judged);
  }

  /** Examines waiting findings for as long as the night needs it or the share allows it, and `mayGoOn` says so. */
  async work(mayGoOn: (needed: boolean) => boolean): Promise<void> {
    while (this.#backlog.size > 0) {
      const needed = !this.#red || this.options.all;
      if (!mayGoOn(needed) || !(needed || this.#spent < Math.max(FLOOR, SHARE * this.earned))) return;
      const round = Array.from({ length: ROUND }, () => this.#backlog.next() ?? []).flat();
      const judging = round.map((waiting) => this.#judge(waiting, () => mayGoOn(needed)));
      // Their turn to be awaited may never come.
      for (const one of judging) one.catch(() => {});
      for (const [i, waiting] of round.entries()) this.#settle(waiting, await judging[i]);
    }
  }

  #judge({ name, packed, earlier }: Waiting, mayStart = (): boolean => true): Promise<Judged | undefined> {
    const keepAt = this.journal.findings.get(name)?.case || undefined;
    return this.jobs.whenFree(async (job) => (mayStart() ? job.judge(unpack(packed), earlier(), keepAt) : undefined));
  }

  #settle({ name, seed, packed }: Waiting, judged: Judged | undefined): void {
    if (!judged) return;
    const { journal } = this;
    const { failure, cause, shrunk, size, known } = judged;
    const seen = unpack<Failure>(packed);
    const entry = {
      name,
      seed,
      verdict: failure.verdict,
      message: failure.message,
      settled: true,
      shrunk,
      firstSeen: seen.symptom,
      cause,
      size,
      known,
    };
    this.#spent += judged.work;
    if (!journal.findings.has(name)) {
      if (seed !== null) this.#count(causeAsSeen(seen), false, undefined, seed, -1);
      if (seed === null || this.#hasFolderFor(groupKey(judged)))
        journal.addSeen({ ...entry, settled: false, known: undefined }, seen, packed);
      else this.#count(cause, true, known, seed, 1);
    }
    this.#noteGroup(judged);
    if (journal.findings.has(name))
      this.options.tell({ type: "examined", finding: journal.update(entry, failure), failure });
  }

  #hasFolderFor(group: string | undefined): boolean {
    const startsGroup = group !== undefined && !this.#groups.has(group);
    return this.journal.findings.size < (startsGroup ? MOST_LISTED_LEADERS : MOST_LISTED);
  }

  #noteGroup(finding: Pick<Finding, "cause" | "known">): void {
    this.#groups.add(groupKey(finding));
    this.#red ||= finding.known === undefined;
  }

  #count(cause: Cause, settled: boolean, known: string | undefined, seed: number | null, by: 1 | -1): void {
    const { progress } = this.journal;
    progress.unlisted ??= [];
    const key = groupKey({ cause, known });
    let entry = progress.unlisted.find((other) => other.settled === settled && groupKey(other) === key);
    if (!entry) {
      entry = { cause, settled, known, count: 0, seeds: [] };
      progress.unlisted.push(entry);
    }
    entry.count += by;
    entry.seeds =
      by < 0 ? entry.seeds.filter((other) => other !== seed) : [...entry.seeds, seed ?? 0].slice(0, SEEDS_OF_UNLISTED);
    if (entry.count === 0) progress.unlisted.splice(progress.unlisted.indexOf(entry), 1);
  }
}

function causeAsSeen({ verdict, symptom }: Failure): Cause {
  return { verdict, symptom, traits: [] };
}
