import type { AnyCase } from "../core/case.js";
import type { ProgressEvent } from "../core/options.js";
import type { EngineChoices } from "../engines/resolve.js";
import type { Rig } from "../engines/rig.js";
import type { Excuses } from "../findings/known.js";
import type { Call } from "./job.js";
import type { Jobs } from "./jobs.js";
import type { Journal } from "./journal.js";

/** What the stages of a run or a merge work with. */
export interface Run {
  rig: Rig;
  choices: EngineChoices;
  jobs: Jobs;
  journal: Journal;
  /** It grows as the known divergences are put in force. */
  excuses: Excuses;
  /** The regression cases. */
  kept?: AnyCase[];
  signal: AbortSignal;
  tell(event: ProgressEvent): void;
}

/** What a job needs to know of the run for a task. */
export function callOf({ excuses, signal }: Run): Call {
  return { excuses, signal };
}
