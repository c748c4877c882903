import type { Answer, Both, Case } from "../core/case.js";
import type { GenerateOptions } from "../core/game.js";
import type { EngineRecord } from "../engines/spec.js";
import type { Cause } from "../findings/cause.js";
import type { Verdict } from "../findings/compare.js";
import type { Tally } from "../measure/tally.js";
import type { SeedRange, Shard } from "./seeds.js";

export const RESULT_FORMAT = 1;
/** `running` is also what a killed run leaves behind. */
export const STOPS = ["running", "interrupted", "finding", "time", "done"] as const;

/** What a run set out to do. Shards of one run, and a run and its resumption, share it. */
export interface Plan {
  game: string;
  generator: number;
  engines: Both<EngineRecord>;
  seeds: SeedRange;
  shard: Shard;
  options: GenerateOptions;
  /** One seed in so many is put through the relations; 0 for none. */
  relationsEvery: number;
  /** What `diffrig replay` needs to run the same engines. */
  replayFlags: string[];
}

export interface Progress {
  format: typeof RESULT_FORMAT;
  plan: Plan;
  /** How many of the shard's seeds, from the lowest, have a verdict. */
  compared: number;
  seconds: number;
  stop: (typeof STOPS)[number];
  /** How many regression cases ran first. */
  regressions: number;
  known: { reason: string; witness: string; gone: boolean }[];
  canary?: { kind: string; reported: boolean };
  /** What a sample of the seeds reached. */
  reach: Tally;
}

export interface Finding {
  /** Null for a regression case. */
  seed: number | null;
  /** Its folder in the run's folder. */
  name: string;
  verdict: Verdict;
  message: string;
  /** The path of the smallest case. */
  case: string;
  original: string;
  /** Confirmed and shrunk; false if the run was stopped before that. */
  settled: boolean;
  cause: Cause;
  size: number[];
  /** The reason, if it is a known divergence. */
  known?: string;
}

/** A failing case with both answers. */
export interface Exhibit extends Both<Answer> {
  case: Case;
  message: string;
  index?: number;
}

export interface Group {
  title: string;
  cause: Cause;
  /** The names of its findings; the first is the simplest, and leads it. */
  members: string[];
  leader: Finding;
  exhibit: Exhibit;
  known?: string;
  baseline?: "new" | "old";
}

/** The one model behind the terminal, JSON, JUnit, Markdown and HTML reports. */
export interface Result extends Progress {
  /** Regression cases first, then the lowest seed. */
  findings: Finding[];
  groups: Group[];
  /** The baseline's groups that this run did not meet. */
  gone?: { title: string; cause: Cause }[];
  exitCode: 0 | 1 | 2;
  /** Why the run proves nothing, if so. */
  trouble?: string;
}
