import type { Answer, AnyCase, GeneratorChoice } from "./case.js";
import type { Cause, Match, Signs, StoredFailure, Verdict } from "./failure.js";
import type { GenerateOptions, Rule, Tolerance } from "./game.js";
import { type CorpusCounts, isSearched, SEARCHED, type Search } from "./search.js";
import { nightOf, type Seeds, type Shard } from "./seeds.js";
import type { Site } from "./site.js";
import type { Examples, Substance } from "./substance.js";
import type { Tally } from "./tally.js";

export const RESULT_FORMAT = 1;
/** `running` is also what a killed run leaves behind. `failed`: the rig could not go on, and `trouble` says why. */
export const STOPS = ["running", "interrupted", "failed", "finding", "time", "done"] as const;
export type Stop = (typeof STOPS)[number];
/** `partly`: the work or the time for it ran out. `not`: it is as it was generated. */
export const SHRUNK = ["fully", "partly", "not"] as const;
export type Shrunk = (typeof SHRUNK)[number];

/** Which engine ran, in words that hold on any machine. */
export interface EngineRecord {
  name: string;
  command: string;
  plants: string[];
  /** A hash of the files that it runs. */
  fingerprint: string;
  /** A hash of the other files of its repository that its code may read. */
  data?: string;
  /** A hash of those of its files that lie outside its repository. */
  outside?: string;
  /** For an engine that the rig has built: a hash of the files that are not in git, and that the build was given. */
  untracked?: string;
  /** Absent if it is in no git repository. */
  commit?: string;
  /** Whether tracked files differed from that commit. */
  dirty?: boolean;
}

/** Each engine of a run as it was, by its letter. */
export type Pin = Record<string, EngineRecord>;

/**
 * What a finding's original case gave on the engines' past. `new`: they agreed. `changed`: it failed too, but an answer
 * has moved. `old`: every answer is the same. `unproved`: there is no true past, or the case is flaky.
 */
export const AGES = ["new", "changed", "unproved", "old"] as const;
export type Age = (typeof AGES)[number];

export interface Dated {
  age: Age;
  /** The past that it was held against, in words. */
  past: string;
  /** The names of the engines whose answers have moved. */
  moved?: string[];
  /** The first frame at which one has. */
  movedAt?: number;
  /** Why the age is unproved. */
  doubt?: string;
}

/** The commit that `--since` names. */
export interface Since {
  ref: string;
  commit: string;
  /** The engines that lie outside the repository, and the first such file of the others. They were taken as they are. */
  outside: string[];
  /** Whether the checkout lacks that commit, as far as its history tells. */
  isAhead?: boolean;
}

/** What a witness showed when it was filed. */
export interface Filed {
  symptom: string;
  index?: number;
  cause: Cause;
  signs?: Signs;
}

/** A known divergence that is in force in this run. */
export interface KnownDivergence {
  reason: string;
  match?: Match;
  /** Those of its witnesses that still fail as they did at their pins. */
  witnesses: { causes: Cause[]; signs?: Signs; pin: Pin }[];
}

/** The options that say which engines run, without the defaults. */
export interface EngineChoice extends Partial<Record<"game" | "a" | "b" | "c" | "repo" | "build", string>> {
  /** In MiB. */
  maxReply?: number;
  maxMemory?: number;
  plant?: string[];
  /** The letter or name of the engine that `against`, `repo` and `build` speak of. Default: b. */
  engine?: string;
  /** A git ref. The engine is compared with its own build at that commit. */
  against?: string;
  /** In milliseconds. */
  timeout?: number;
}

/** What a run set out to do. Shards of one run, and a run and its resumption, share it. */
export interface Plan {
  game: string;
  generator: number;
  /** By letter. */
  engines: { a: EngineRecord; b: EngineRecord } & Record<string, EngineRecord>;
  seeds: Seeds;
  shard: Shard;
  options: GenerateOptions;
  /** A seed goes through the relations if it is a multiple of this number; 0 for none. */
  relationsEvery: number;
  hasRelations?: boolean;
  /** The options that the run was given for its engines and for its generator, and the same as flags. */
  engineChoice: EngineChoice;
  generatorChoice: GeneratorChoice;
  replayFlags: string[];
  generatorFlags?: string[];
  /** The paths in those flags lead from here, and so do the two below. */
  site?: Site;
  knownFile?: string;
  regressionsFolder?: string;
  tolerance?: Tolerance;
  /** The reasons of the game's `known` rules. */
  rules?: string[];
  /** A hash of the files of the user's game, or of a game object's rules. */
  gameFingerprint?: string;
  minSeeds?: number;
  /** The limit of `--time`. A resumed run has that of its last part. */
  timeMs?: number;
  /** Whether it searches, and whether it has a corpus. */
  guided?: boolean;
  hasCorpus?: boolean;
  since?: Since;
}

/** One witness of the file of known divergences, or one entry that has none. */
export interface KnownStatus {
  reason: string;
  /** Its path as that file gives it; empty for an entry with no witness. */
  witness: string;
  gone: boolean;
  /** The entry's last day, and whether that has passed. */
  until?: string;
  expired?: boolean;
  /** Why it excuses nothing although it is not gone. */
  lapsed?: string;
  /** What it shows in this run, for `known --renew`. */
  shows?: Filed;
  /** Whether `known --renew` would make it excuse findings again. */
  renews?: boolean;
}

/** Findings of one sort that are only counted, because the run has listed as many as it keeps. */
export interface Unlisted {
  /** With no traits if they were not examined. */
  cause: Cause;
  /** Whether they were examined. */
  settled: boolean;
  known?: string;
  count: number;
  /** How many of them are edge cases, and how many are edited cases or those of a corpus. */
  edges?: number;
  searched?: number;
  /** The seeds of the first few others. */
  seeds: number[];
}

/** A group of the baseline, and what its leading case does on this run's engines. */
export interface OldGroup {
  id: string;
  title: string;
  cause: Cause;
  since?: string;
  signs?: Signs;
  blame?: Diagnosis["blame"];
  /** Absent until its cases are replayed. `same` is false if they now fail with another symptom. */
  now?: "fixed" | { cause: Cause; same: boolean } | { doubt: string };
  /** Why its cases pass, if no engine was mended. */
  unmended?: string;
}

/** What a run has learnt of the earlier run that it is held against. */
export interface BaselineRecord {
  folder?: string;
  groups: OldGroup[];
  engines: Pin;
  /** The runs up to and including that one. */
  history: EarlierRun[];
  /** Why its cases could not be replayed. */
  trouble?: string;
}

/** What `nightly` has found of the nights before. */
export interface Night {
  date: string;
  /** When this try at it began, as an ISO 8601 time. A merged night began earlier, with its first shard. */
  triedAt: string;
  /** The date of the last one that counted. */
  baseline?: string;
  /** The nights since that one, which proved nothing. */
  unproved: EarlierRun[];
  /** Why a night's folder could not be read. */
  damaged: string[];
  /** The ids of the earlier tries whose findings it has taken up. */
  taken: string[];
}

export interface Progress {
  format: typeof RESULT_FORMAT;
  plan: Plan;
  /** As an ISO 8601 time. */
  startedAt?: string;
  /** How many of the shard's seeds, from the lowest, have a verdict. */
  compared: number;
  /** How many of their edge cases have one. Absent if the game does not draw on `random`. */
  edges?: number;
  /** How many of the seeds showed nothing to compare: every engine refused the setup, threw at every step or printed nothing. */
  hollow?: number;
  /** How many of the seeds, and how many of the edge cases, the game put out of its scope. */
  discarded?: number;
  edgesDiscarded?: number;
  substance?: Substance;
  search?: Search;
  corpus?: CorpusCounts;
  /** The largest difference of two numbers that the tolerance has passed, and the largest share. */
  largestGap?: Required<Tolerance>;
  /** The reasons of the game's `known` rules, and of the known divergences, that have covered a difference. */
  rulesMatched?: string[];
  seconds: number;
  stop: Stop;
  /** Why the run proves nothing, if so. */
  trouble?: string;
  /** How many regression cases ran first, and how many were of another game. */
  regressions: number;
  regressionsSkipped?: number;
  /** A hash of the regression cases that it was given, also in a shard that leaves them to the first. */
  regressionsDigest?: string;
  known: KnownStatus[];
  /** The known divergences that were in force, and a hash of the file that they came from. */
  excuses?: KnownDivergence[];
  knownDigest?: string;
  /** Mechanics that known divergences keep out of most seeds. */
  avoided?: string[];
  canary?: { kind: string; reported: boolean };
  baseline?: BaselineRecord;
  night?: Night;
  /** What a sample of the seeds reached. */
  reach: Tally;
  /** How many findings the journal holds, so that a lost one is noticed. */
  listed?: number;
  unlisted?: Unlisted[];
}

/** A failure that a run has recorded. */
export interface Finding extends Partial<Dated> {
  /** Null for an edge case, an edited case or a stored one. */
  seed: number | null;
  /** For an edge case: the seed that it belongs to. */
  edge?: number;
  /** Its folder in the run's folder. */
  name: string;
  verdict: Verdict;
  message: string;
  /** The path of the smallest case. */
  case: string;
  original: string;
  /** Whether it was examined: confirmed, shrunk and given its cause. */
  settled: boolean;
  shrunk?: Shrunk;
  /** The symptom of the generated case. */
  firstSeen?: string;
  cause: Cause;
  size: number[];
  signs?: Signs;
  /** Why it is excused: the reason of a known divergence, or its age under `--since`. */
  known?: string;
  /** If its case first shows a known difference: that one's reason, and the step of its own failure in that case. */
  behind?: { reason: string; index?: number };
  /** `old`: it is like a group of the baseline, and old there. `unproved`: it is like one, and its age is unproved. */
  atBaseline?: "new" | "old" | "unproved";
}

export interface Suspect {
  /** The name of the engine whose function it is. */
  engine: string;
  name: string;
  file: string;
  /** The file from the top of the run's git repository, if it is a part of that. */
  path?: string;
  /** The most suspect line, and the first and last line of the function. */
  line: number;
  lines: [number, number];
  /** From 0 to 1. */
  score: number;
}

/** What the rig can say of a failure's cause. */
export interface Diagnosis {
  /** The engine that the evidence speaks against. Absent if the spec must decide. */
  blame?: { engine: string; evidence: string };
  rules: Rule[];
  suspects?: Suspect[];
  /** For each engine: its most suspect branches, with their scores. Groups are joined by these. */
  branches?: [branch: number, score: number][][];
}

/** The commits of one engine since the baseline. */
export interface CommitRange {
  engine: string;
  side: string;
  good: string;
  bad: string;
}

/** Its age is that of its newest finding. */
export interface Group extends Partial<Diagnosis>, Partial<Dated> {
  /** A hash of its cause, or the id that the baseline gave it. */
  id: string;
  title: string;
  cause: Cause;
  /** The names of its listed findings. The first is the simplest, and leads it. */
  members: string[];
  /** How many findings it has, with those that are only counted. */
  count: number;
  leader: Finding;
  /** The leader's failure. */
  exhibit: StoredFailure;
  known?: string;
  baseline?: "new" | "old";
  /** The date of the first run that had it. */
  since?: string;
  commits?: CommitRange[];
  /** Other groups that are likely the same bug. Their findings are among its `members` and its `count`. */
  variants?: Group[];
}

/** Findings with one symptom that were not examined. They are never known or old. */
export interface Unexamined {
  verdict: Verdict;
  symptom: string;
  count: number;
  /** The names of the listed ones. */
  members: string[];
  /** The ids of the groups that examined findings with this symptom went to. */
  resembles: string[];
}

export interface EarlierRun {
  date: string;
  compared: number;
  /** The number of its groups that were not known. */
  groups: number;
  /** It proved nothing. Such a night is no baseline. */
  unproved?: boolean;
}

/** The one model behind the terminal, JSON, JUnit, Markdown and HTML reports. */
export interface Result extends Omit<Progress, "baseline" | "substance"> {
  /** Where its reports and findings were written. */
  folder?: string;
  /** All that were compared: seeds, edge cases, edited cases, and those of the regressions and the corpus. */
  cases: number;
  /** What the seeds and edge cases gave to compare: distinct cases, steps, distinct answers to a step, and steps that threw. */
  examples?: Examples;
  /** Regression cases first, then the seeds, then the edge cases, each from the lowest. */
  findings: Finding[];
  groups: Group[];
  unexamined: Unexamined[];
  /** The baseline's groups whose cases now pass, and whose causes no finding has. */
  gone?: { id?: string; title: string; cause: Cause; since?: string; unmended?: string }[];
  /** The run that it was held against. */
  baseline?: { folder?: string; date?: string };
  /** Why the baseline's cases could not be replayed, so that every group is marked new. */
  baselineTrouble?: string;
  /** The runs before this one, oldest first. */
  history?: EarlierRun[];
  exitCode: 0 | 1 | 2;
}

/** A step that every engine refused. Frame 0 stands for the setup. */
export interface Refused {
  index: number;
  reason: string;
}

export interface Replayed {
  case: AnyCase;
  /** The engines' names, and their answers in the same order. */
  engines: string[];
  answers: Answer[];
  discarded?: boolean;
  refused: Refused[];
  /** The first failure, confirmed in new processes, and any later ones. */
  failure?: StoredFailure;
  later: StoredFailure[];
  /** The reason of the game's `known` rule that covers the first. */
  known?: string;
  exitCode: 0 | 1;
}

/** All but `case` and `engines` are absent if the case does not fail. */
export interface Shrunken {
  /** The smallest case. */
  case: AnyCase;
  engines: string[];
  failure?: StoredFailure;
  cause?: Cause;
  shrunk?: Shrunk;
  diagnosis?: Diagnosis;
  file?: string;
  exitCode: 0 | 1;
}

export interface Bisected {
  /** The full hash of the first commit at which the case fails. Null if skipped commits leave a range. */
  commit: string | null;
  /** The subject of the range's last commit. */
  subject: string;
  /** The commits that may be the first, oldest first. */
  range: string[];
  skipped: { commit: string; reason: string }[];
}

export function datedOf({ age, past = "", moved, doubt }: Partial<Dated>): Dated | undefined {
  return age && { age, past, moved, doubt };
}

/** Whether it is of a regression case or a case of the baseline. */
export function isStored({ name, seed, edge }: Pick<Finding, "name" | "seed" | "edge">): boolean {
  return seed === null && edge === undefined && !isSearched({ name });
}

/** For sorting: stored cases, then seeds, then edge cases, each from the lowest, and last the edited cases. */
export function inRunOrder(first: Pick<Finding, "name" | "seed" | "edge">, second: typeof first): number {
  const [x, y] = [first, second].map(({ name }) => Number(name.startsWith(SEARCHED.guided)));
  return x - y || (first.edge ?? -1) - (second.edge ?? -1) || (first.seed ?? -1) - (second.seed ?? -1);
}

/** The date of its seeds, or else that of its start. */
export function dayOf({
  plan,
  startedAt,
}: Pick<Progress, "startedAt"> & { plan: Pick<Plan, "seeds"> }): string | undefined {
  return nightOf(plan.seeds) ?? startedAt?.slice(0, 10);
}

export function engineNames({ engines }: Plan): string[] {
  return Object.values(engines).map(({ name }) => name);
}
