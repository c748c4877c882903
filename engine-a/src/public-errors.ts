// The errors that a caller of the library, or a user of the command line, meets.
import { Refusal, type RefusalCode } from "./errors.js";

/** An invalid level. The message names the field and the cause. */
export class LevelError extends Error {
  override name = "LevelError";
}

/** An invalid card folder or lot. The message names the field and the cause. */
export class CardError extends Error {
  override name = "CardError";
}

/** A refused command. `code` is its error in CMD-13; for an invalid card the message also names the field. */
export class CommandError extends Error {
  override name = "CommandError";

  constructor(
    readonly code: RefusalCode,
    cause?: Error,
  ) {
    super(cause ? `${code}: ${cause.message}` : code);
  }
}

export class AssembleError extends CommandError {
  override name = "AssembleError";
}

/** Runs a call of the library, and turns a refusal into the error that the caller is promised. */
export function reportingRefusals<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "text unchanged" || error.code === "text ill-formed") throw new AssembleError(error.code);
    throw new CommandError(error.code, error.cause);
  }
}
