/**
 * A run's record, and the fold that makes it from what happens in the run. Nothing else changes a record, and nothing
 * here reads a file or the clock. Every finding is either listed, with a folder of its own, or counted in `unlisted`.
 */

import type { Cause, Failure } from "../core/failure.js";
import { sumOf } from "../core/figures.js";
import {
  type Dated,
  type Diagnosis,
  datedOf,
  type Finding,
  isStored,
  type Plan,
  type Progress,
  RESULT_FORMAT,
  type Stop,
  type Unlisted,
} from "../core/result.js";
import { isSearched, type Search } from "../core/search.js";
import { seedCount } from "../core/seeds.js";
import { addSubstance, noSubstance } from "../core/substance.js";
import { addCounts } from "../core/tally.js";
import { widest } from "../core/tolerance.js";
import { groupKey } from "../findings/group.js";
import type { Judged, Sighting } from "../findings/known.js";
import { textOf } from "../findings/size.js";
import type { SavedSearch } from "../search/state.js";
import type { Batch } from "./sweeper.js";

/** Beyond the first number of findings, only one that starts a group is listed. Beyond the second, none is. */
export const MOST_LISTED = { findings: 3000, leaders: 4000 };
const SEEDS_OF_UNLISTED = 10;
const EDGE_COUNTS = ["edges", "edgesDiscarded"] as const;

export type Listed = Omit<Finding, "case" | "original">;
type Named = Pick<Finding, "name" | "seed" | "edge">;
type Facts = Pick<
  Progress,
  | "canary"
  | "known"
  | "excuses"
  | "avoided"
  | "baseline"
  | "night"
  | "trouble"
  | "regressionsSkipped"
  | "regressionsDigest"
>;

/** The search counts its own edits. */
export type Swept = "seeds" | "regressions" | "corpus" | "edits";

/** One thing that happens in a run. `seconds` is the run's whole time so far. `afresh` starts the seeds again, on that plan's engines and game. */
export type Entry =
  | {
      type: "started";
      knownDigest: string | undefined;
      minSeeds: number | undefined;
      timeMs?: number;
      afresh?: Plan;
      hasEdges?: boolean;
    }
  | { type: "noted"; facts: Partial<Facts> }
  | { type: "compared"; of: Swept; batch: Batch; seconds: number }
  | { type: "searched"; search: Search; saved?: SavedSearch; corpusSize?: number }
  | ({ type: "found"; sighting: Sighting } & Named)
  | ({ type: "examined"; seen: Failure; judged: Judged } & Named)
  | { type: "aged"; name: string; dated: Dated; atBaseline: Finding["atBaseline"] }
  | { type: "diagnosed"; name: string; diagnosis: Diagnosis; leader?: Failure }
  | { type: "stopped"; stop: Stop; seconds: number; trouble?: string };

export type EntryOf<T extends Entry["type"]> = Extract<Entry, { type: T }>;

export interface RunRecord {
  readonly progress: Readonly<Progress>;
  readonly findings: ReadonlyMap<string, Listed>;
  /** Whether an examined finding is not known. */
  readonly isRed: boolean;
}

export function progressAtStart(plan: Plan, startedAt: string): Progress {
  const nothingYet = { compared: 0, seconds: 0, regressions: 0, known: [], reach: {} };
  return { format: RESULT_FORMAT, plan, startedAt, stop: "running", ...nothingYet };
}

export function foundCount({ findings, progress }: RunRecord): number {
  return findings.size + sumOf(progress.unlisted ?? [], ({ count }) => count);
}

export class Fold implements RunRecord {
  readonly progress: Progress;
  readonly findings = new Map<string, Listed>();
  isRed = false;
  readonly #groups = new Set<string>();

  /** Goes on from what an earlier fold has left. Of two findings with one name, the later counts. */
  constructor(progress: Progress, findings: Iterable<Listed> = []) {
    this.progress = structuredClone(progress);
    for (const finding of findings) this.findings.set(finding.name, finding);
    for (const one of [...this.findings.values(), ...(progress.unlisted ?? [])]) this.#noteGroup(one);
  }

  /** Returns the listed findings that the entry has added or changed. */
  apply(entry: Entry): Listed[] {
    const { progress } = this;
    if (entry.type === "started") return this.#start(entry);
    if (entry.type === "found") return this.#found(entry);
    if (entry.type === "examined") return this.#examined(entry);
    if (entry.type === "aged") return this.#aged(entry);
    if (entry.type === "noted") Object.assign(progress, entry.facts);
    if (entry.type === "compared") this.#compared(entry);
    if (entry.type === "searched") progress.search = entry.search;
    if (entry.type === "searched" && progress.corpus) progress.corpus.size = entry.corpusSize;
    if (entry.type === "stopped") [progress.stop, progress.trouble] = [entry.stop, entry.trouble ?? progress.trouble];
    if ("seconds" in entry) progress.seconds = entry.seconds;
    return [];
  }

  #compared({ of, batch }: EntryOf<"compared">): void {
    const { progress } = this;
    if (of === "regressions") progress.regressions += batch.compared;
    else if (of === "corpus" && progress.corpus) {
      progress.corpus.replayed += batch.compared;
      progress.corpus.discarded += batch.discarded;
      progress.corpus.hollow += batch.hollow;
      // With no seeds, the corpus is all that the run compares.
      if (seedCount(progress.plan.seeds) === 0)
        progress.substance = addSubstance(progress.substance ?? noSubstance(), batch.substance);
    } else if (of === "seeds") {
      if (batch.hasDrawn) progress.edges ??= 0;
      const counts = { ...batch, compared: batch.compared - batch.edges };
      const keys = ["compared", "hollow", "discarded", ...(batch.edges > 0 ? EDGE_COUNTS : [])] as const;
      for (const key of keys) progress[key] = (progress[key] ?? 0) + counts[key];
      progress.substance = addSubstance(progress.substance ?? noSubstance(), batch.substance);
    }
    this.#noteMatched(batch.sighting?.covered);
    if (batch.gap) progress.largestGap = widest(progress.largestGap, batch.gap);
    addCounts(progress.reach, batch.reached);
  }

  #noteMatched(reasons: readonly string[] = []): void {
    const { progress } = this;
    if (reasons.length > 0) progress.rulesMatched = [...new Set([...(progress.rulesMatched ?? []), ...reasons])].sort();
  }

  #start({ knownDigest, minSeeds, timeMs, afresh, hasEdges }: EntryOf<"started">): Listed[] {
    const { progress } = this;
    const sameKnown = knownDigest !== undefined && progress.knownDigest === knownDigest;
    Object.assign(progress, { stop: "running", trouble: undefined, regressions: 0, baseline: undefined, knownDigest });
    if (progress.plan.hasCorpus) progress.corpus = { replayed: 0, discarded: 0, hollow: 0 };
    Object.assign(progress.plan, { minSeeds: minSeeds ?? progress.plan.minSeeds, timeMs });
    if (afresh)
      Object.assign(progress, {
        compared: 0,
        edges: undefined,
        largestGap: undefined,
        rulesMatched: undefined,
        edgesDiscarded: undefined,
        hollow: 0,
        discarded: 0,
        reach: {},
        unlisted: undefined,
        substance: undefined,
      });
    if (hasEdges) progress.edges ??= 0;
    if (afresh) Object.assign(progress.plan, { engines: afresh.engines, gameFingerprint: afresh.gameFingerprint });
    if (sameKnown && !afresh) return [];
    // The run is resumed with other known divergences, so what the earlier ones excused must be examined again.
    const waitsAgain = { known: undefined, settled: false };
    for (const counted of progress.unlisted ?? []) if (counted.known !== undefined) Object.assign(counted, waitsAgain);
    const excused = [...this.findings.values()].filter(({ known }) => known !== undefined);
    return excused.map((finding) => this.#list({ ...finding, ...waitsAgain }));
  }

  #found({ name, seed, edge, sighting: { failure, known, dated } }: EntryOf<"found">): Listed[] {
    const { verdict, message, symptom, case: seen } = failure;
    // A failure that is excused at first sight needs no examining.
    const sort = { cause: causeAsSeen(failure), settled: known !== undefined, known, ...(dated && datedOf(dated)) };
    const size = [seen.before?.length ?? 0, seen.script.length, 0, textOf(seen).length];
    return this.#listOrCount({
      name,
      seed,
      ...(edge !== undefined && { edge }),
      verdict,
      message,
      firstSeen: symptom,
      shrunk: "not",
      size,
      ...sort,
    });
  }

  #examined({ name, seed, edge, seen, judged }: EntryOf<"examined">): Listed[] {
    const { failure, cause, signs, shrunk, size, known, dated, covered, behind } = judged;
    this.#noteMatched(covered);
    const { verdict, message } = failure;
    if (!isStored({ name, seed, edge }) && !this.findings.has(name))
      this.#count({ cause: causeAsSeen(seen), settled: false, name, seed }, -1);
    const examined = {
      settled: true,
      firstSeen: seen.symptom,
      shrunk,
      size,
      cause,
      signs,
      known,
      ...(behind && { behind }),
      ...(dated && datedOf(dated)),
    };
    return this.#listOrCount({ name, seed, ...(edge !== undefined && { edge }), verdict, message, ...examined });
  }

  /** An age at the commit of `--since` decides the run, so the baseline's does not replace it. */
  #aged({ name, dated, atBaseline }: EntryOf<"aged">): Listed[] {
    const finding = this.findings.get(name) as Listed;
    const aged = this.progress.plan.since ? {} : datedOf(dated);
    return [this.#list({ ...finding, ...aged, atBaseline })];
  }

  #listOrCount(finding: Listed): Listed[] {
    const leads = finding.settled && !this.#groups.has(groupKey(finding));
    const hasRoom = this.findings.size < (leads ? MOST_LISTED.leaders : MOST_LISTED.findings);
    this.#noteGroup(finding);
    if (hasRoom || isStored(finding) || this.findings.has(finding.name)) return [this.#list(finding)];
    this.#count(finding, 1);
    return [];
  }

  #list(finding: Listed): Listed {
    this.findings.set(finding.name, finding);
    return finding;
  }

  #count(
    { cause, settled, known, name, seed }: Pick<Finding, "cause" | "settled" | "known" | "name" | "seed">,
    by: 1 | -1,
  ): void {
    const all = this.progress.unlisted ?? [];
    const key = groupKey({ cause, known });
    const old = all.find((other) => other.settled === settled && groupKey(other) === key);
    const counted: Unlisted = old ?? { cause, settled, known, count: 0, seeds: [] };
    const others = counted.seeds.filter((other) => other !== seed);
    counted.count += by;
    if (isSearched({ name })) counted.searched = (counted.searched ?? 0) + by;
    else if (seed === null) counted.edges = (counted.edges ?? 0) + by;
    else counted.seeds = by < 0 ? others : [...others, seed].slice(0, SEEDS_OF_UNLISTED);
    this.progress.unlisted = (old ? all : [...all, counted]).filter(({ count }) => count > 0);
  }

  #noteGroup(finding: Pick<Finding, "cause" | "settled" | "known">): void {
    if (!finding.settled) return;
    this.#groups.add(groupKey(finding));
    this.isRed ||= finding.known === undefined;
  }
}

function causeAsSeen({ verdict, symptom }: Failure): Cause {
  return { verdict, symptom, traits: [] };
}
