import type { ProgressEvent } from "../core/options.js";
import type { EngineChoices } from "../engines/resolve.js";
import type { Rig } from "../engines/rig.js";
import type { Call } from "./job.js";
import type { Jobs } from "./jobs.js";
import type { Journal } from "./journal.js";

/** What the stages of a run or a merge work with. */
export interface Run {
  rig: Rig;
  choices: EngineChoices;
  jobs: Jobs;
  journal: Journal;
  signal: AbortSignal;
  tell(event: ProgressEvent): void;
}

/** What a job needs to know of the run for a task. */
export function callOf({ journal, signal }: Run): Call {
  return { known: journal.record.progress.excuses, signal };
}
