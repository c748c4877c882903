/** An invalid level. The message names the field and the cause. */
export class LevelError extends Error {
  override name = "LevelError";
}

/** An invalid card folder, or a refused lot. The message names the file or card, the field and the cause. */
export class CardError extends Error {
  override name = "CardError";
}

/** A refused command. */
export class CommandError extends Error {
  override name = "CommandError";

  constructor(
    /** The error of CMD-13, such as "board full". */
    readonly code: string,
    detail?: string,
  ) {
    super(detail === undefined ? code : `${code}: ${detail}`);
  }
}

/** A refused `assemble`, whose code is "text unchanged" or "text ill-formed". */
export class AssembleError extends CommandError {
  override name = "AssembleError";
}
