import { type Answer, UNNAMED_ERROR } from "../core/case.js";
import { engineError } from "../core/errors.js";
import { nowMs } from "../core/timers.js";
import { BatchEngine } from "./batch-engine.js";
import type { Launch } from "./child.js";
import { type Engine, type Limits, Request, type StartAllowance } from "./engine.js";
import { refuseMissingFile } from "./missing-file.js";
import { type Manner, perCaseRunner, SETUP_SLOT } from "./runners.js";
import { SerialEngine } from "./serial-engine.js";
import { refuseMissingAtStart } from "./start-check.js";

/** How a shell says that a command is not executable, or not found. */
const CANNOT_START = [126, 127];
/** The least time that a trial start is given. */
const TRIAL_MS = 15_000;
/** A start may take this many times as long as the trial's did, since the machine's load varies. */
const START_MARGIN = 2;

interface Trial {
  answer: Answer;
  ms: number;
}

/** What this thread has learnt of each command. */
const records = new Map<string, { answered?: Request["asked"]; trial?: Promise<Trial>; started?: Promise<void> }>();

/**
 * Starts a command as an engine. When its first case times out or ends with the shell's "not found", one trial start on
 * a harmless case tells a slow or mistyped command from a case that hangs or crashes it.
 */
export function openCommand(launch: Launch & Manner, limits: Limits): Engine {
  const key = JSON.stringify([launch.command, launch.cwd]);
  const record = records.get(key) ?? {};
  records.set(key, record);
  const open = (own: Limits, allowance?: StartAllowance, how = launch): Engine =>
    how.command.includes(SETUP_SLOT)
      ? new SerialEngine(perCaseRunner(how, own), own, allowance)
      : new BatchEngine(how, own, allowance);

  const runTrial = async ({ asked }: Request): Promise<Trial> => {
    const startedAt = nowMs();
    const tried = open({ ...limits, timeoutMs: Math.max(TRIAL_MS, limits.timeoutMs) }, undefined, {
      ...launch,
      onStderr: undefined,
    });
    const request = new Request({ ...(record.answered ?? asked), script: [] });
    return { answer: await tried.ask(request).finally(() => tried.close()), ms: nowMs() - startedAt };
  };
  const trial = (request: Request): Promise<Trial> => {
    record.trial ??= runTrial(request);
    return record.trial;
  };
  const allowanceOf = ({ answer, ms }: Trial): number => ("fault" in answer ? 0 : START_MARGIN * ms);
  const engine = open(limits, (request) => trial(request).then(allowanceOf, () => 0));
  const notFound = (answer: Answer): boolean => "fault" in answer && CANNOT_START.includes(answer.exitCode ?? 0);
  return {
    async ask(request) {
      const answer = await engine.ask(request);
      if ("frames" in answer) record.answered ??= request.asked;
      const said = "error" in answer ? (answer.error === UNNAMED_ERROR ? answer.detail : "") : answer.stderr;
      if (!record.answered && launch.command.includes(SETUP_SLOT)) refuseMissingFile(launch, said);
      else if (!record.answered && "fault" in answer && !notFound(answer)) {
        record.started ??= refuseMissingAtStart(launch, said);
        await record.started;
      }
      if (record.answered || !notFound(answer) || !notFound((await trial(request)).answer)) return answer;
      throw engineError(`cannot start the engine "${launch.command}": ${answer.stderr || "the shell cannot run it"}`);
    },
    finish: () => engine.finish(),
    close: () => engine.close(),
  };
}

export function withEngine<T>(
  launch: Launch & Manner,
  limits: Limits,
  use: (engine: Engine) => Promise<T>,
): Promise<T> {
  const engine = openCommand(launch, limits);
  return use(engine).finally(() => engine.close());
}
