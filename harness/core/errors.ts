/**
 * - `input`: an option, a file or a game module is wrong.
 * - `engine`: an engine cannot be built or started.
 * - `hook`: a function of the game threw or did not return.
 * - `write`: a file cannot be written.
 * - `mismatch`: a journal or a shard is not of the run that it is used with.
 * - `taken`: the output folder belongs to another run.
 */
export type ErrorCode = "input" | "engine" | "hook" | "write" | "mismatch" | "taken";

/** The rig cannot do its job, for a reason that the user can mend. The CLI prints it without a stack, and exits with 2. */
export class RigError extends Error {
  override name = "RigError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** Whether the user can mend this error, so that it is told without a stack. Any other error is the rig's own bug. */
export function isTrouble(error: unknown): error is Error {
  return error instanceof RigError || (error instanceof Error && "syscall" in error);
}

export function badInput(message: string): RigError {
  return new RigError("input", message);
}

export function engineError(message: string): RigError {
  return new RigError("engine", message.trimEnd());
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
